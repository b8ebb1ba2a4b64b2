import { useLingui } from "@lingui/react/macro";
import { type ReactNode, useState } from "react";
import type { Contents } from "../../../protocol/book.ts";
import { ChapterRow, useChapterMarks } from "../../parts/ChapterRow.tsx";
import { Button } from "../../ui/Button.tsx";
import { lazy } from "../../ui/lazy.tsx";
import layout from "../../ui/layout.module.css";
import styles from "./BookPage.module.css";

const ChapterSheet = lazy(() => import("../../parts/ChapterSheet.tsx"));

const PREVIEW_ROWS = 8;

/** A few chapters around the reader's place, and the way to all the others. */
export function ChapterPreview({
  contents,
}: {
  contents: Contents;
}): ReactNode {
  const { t } = useLingui();
  const marks = useChapterMarks(contents.bookId);
  const [showsAll, setShowsAll] = useState(false);
  if (!marks) return null;

  const { chapters } = contents;
  const current = chapters[marks.reached - 1];
  const first = Math.max(
    0,
    Math.min(marks.reached - 2, chapters.length - PREVIEW_ROWS),
  );
  return (
    <section>
      <div className={layout.spread}>
        <h2 className={layout.heading}>{t`Chapters`}</h2>
        <Button
          look="quiet"
          onClick={() => setShowsAll(true)}
        >{t`All chapters`}</Button>
      </div>
      <ul className={styles.chapters}>
        {chapters.slice(first, first + PREVIEW_ROWS).map((entry) => (
          <li key={entry.id}>
            <ChapterRow
              entry={entry}
              marks={marks}
              isCurrent={entry === current}
            />
          </li>
        ))}
      </ul>

      {showsAll && (
        <ChapterSheet
          contents={contents}
          currentId={current?.id}
          onClose={() => setShowsAll(false)}
        />
      )}
    </section>
  );
}
