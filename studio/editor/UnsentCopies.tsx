import { useLingui } from "@lingui/react/macro";
import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { useMe } from "../app/me.ts";
import { isUnsent, leftCopies } from "./copies.ts";

export function UnsentCopies({ bookId }: { bookId?: string }): ReactNode {
  const { t } = useLingui();
  const { id } = useMe();
  const { data } = useQuery({
    queryKey: ["copies"],
    gcTime: 0,
    queryFn: async () => (await leftCopies(id)).filter(isUnsent),
  });
  return data
    ?.filter((copy) => !bookId || copy.bookId === bookId)
    .map((copy) => {
      const title = copy.title || t`Untitled`;
      return (
        <p key={copy.key} className="notice">
          <Link
            to={`/books/${copy.bookId}/chapters/${copy.chapterId}`}
          >{t`“${title}” has changes that are only on this device. Open it to send them.`}</Link>
        </p>
      );
    });
}
