import { useLingui } from "@lingui/react/macro";
import { Bookmark } from "lucide-react";
import type { ReactNode } from "react";
import type { Annotation } from "../../../../protocol/annotations.ts";
import { compareSpots } from "../../../../protocol/place.ts";
import { locate } from "../../../data/annotations/anchor.ts";
import {
  removeAnnotation,
  saveAnnotation,
} from "../../../data/annotations/annotations.ts";
import { attempt } from "../../../platform/attempt.ts";
import { device } from "../../../platform/device.ts";
import { IconButton } from "../../../ui/Button.tsx";
import { useSignal } from "../../../ui/use-signal.ts";
import { pager, view } from "../stage.ts";
import styles from "./annotations.module.css";
import { makeAnnotation } from "./make-annotation.ts";

const EXCERPT_LENGTH = 120;

function useBookmarkOnPage(annotations: Annotation[]): Annotation | undefined {
  const chapter = useSignal(view)?.chapter;
  return annotations.find((annotation) => {
    if (annotation.tone !== "bookmark" || annotation.chapterId !== chapter?.id)
      return false;
    const page = pager.visibleSpan();
    const { start } = locate(chapter, annotation);
    return (
      page &&
      compareSpots(page.start, start) <= 0 &&
      compareSpots(start, page.end) < 0
    );
  });
}

async function bookmarkPage(): Promise<void> {
  const [chapter, page] = [view.get()?.chapter, pager.visibleSpan()];
  if (!chapter || !page) return;
  const made = makeAnnotation(chapter, page, "bookmark");
  await saveAnnotation(device, {
    ...made,
    end: made.start,
    excerpt: made.excerpt.slice(0, EXCERPT_LENGTH).replace(/\s+\S{0,15}$/, ""),
  });
}

export function BookmarkButton({
  annotations,
}: {
  annotations: Annotation[];
}): ReactNode {
  const { t } = useLingui();
  const bookmark = useBookmarkOnPage(annotations);
  return (
    <IconButton
      icon={Bookmark}
      label={t`Bookmark`}
      disabled={!view.get()}
      aria-pressed={!!bookmark}
      onClick={() =>
        attempt(bookmark ? removeAnnotation(device, bookmark) : bookmarkPage())
      }
    />
  );
}

/** A bookmarked page has its corner folded down. */
export function FoldedCorner({
  annotations,
}: {
  annotations: Annotation[];
}): ReactNode {
  return (
    useBookmarkOnPage(annotations) && (
      <div className={styles.corner} data-testid="folded-corner" />
    )
  );
}
