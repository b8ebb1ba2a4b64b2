import { useLingui } from "@lingui/react/macro";
import type { ReactNode } from "react";
import type { Thread } from "../../../protocol/comment-calls.ts";
import { Sheet } from "../../ui/Sheet.tsx";
import styles from "./comments.module.css";
import { CommentThread } from "./CommentThread.tsx";

export default function CommentSheet({
  thread,
  paragraph,
  onClose,
}: {
  thread: Thread;
  paragraph?: string;
  onClose: () => void;
}): ReactNode {
  const { t } = useLingui();
  return (
    <Sheet title={t`Comments`} tall onClose={onClose}>
      {paragraph && (
        <blockquote className={styles.paragraph}>{paragraph}</blockquote>
      )}
      <CommentThread scope={thread} paragraph={paragraph} />
    </Sheet>
  );
}
