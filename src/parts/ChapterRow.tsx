import { useLingui } from "@lingui/react/macro";
import { Link } from "@tanstack/react-router";
import { useLiveQuery } from "dexie-react-hooks";
import { Smartphone, Check, Lock } from "lucide-react";
import type { MouseEvent, ReactNode } from "react";
import { type ContentsEntry, readingTarget } from "../../protocol/book.ts";
import { libraryItem } from "../data/library/view.ts";
import { unlockedChapterIds } from "../data/wallet/view.ts";
import { coinCount } from "../words/amounts.ts";
import styles from "./ChapterRow.module.css";
import { db } from "../platform/device.ts";

export interface ChapterMarks {
  bookId: string;
  unlocked: Set<string>;
  saved: Set<string>;
  /** Chapters before this one count as read. */
  reached: number;
}

export function useChapterMarks(bookId: string): ChapterMarks | undefined {
  return useLiveQuery(
    async () => ({
      bookId,
      unlocked: await unlockedChapterIds(db, bookId),
      saved: new Set(await db.saved.where({ bookId }).primaryKeys()),
      reached: (await libraryItem(db, bookId)).place?.number ?? 0,
    }),
    [bookId],
  );
}

interface ChapterRowProps {
  entry: ContentsEntry;
  marks: ChapterMarks;
  isCurrent?: boolean;
  onPress?: (id: string) => void;
  /** Takes the place of following the link. */
  onPick?: (entry: ContentsEntry) => void;
}

export function ChapterRow({
  entry,
  marks,
  isCurrent,
  onPress,
  onPick,
}: ChapterRowProps): ReactNode {
  const { t } = useLingui();
  const isLocked = entry.price > 0 && !marks.unlocked.has(entry.id);
  const isRead = !isLocked && entry.number > 0 && entry.number < marks.reached;
  const pick = (event: MouseEvent) => {
    if (!onPick) return;
    event.preventDefault();
    onPick(entry);
  };
  return (
    <Link
      to="/reading/$bookId/$target"
      params={{ bookId: marks.bookId, target: readingTarget(entry) }}
      className={styles.row}
      aria-current={isCurrent || undefined}
      data-read={isRead || undefined}
      onPointerDown={() => onPress?.(entry.id)}
      onClick={pick}
    >
      <span className={styles.number}>{entry.number || ""}</span>
      <span className={styles.title}>
        <span>{entry.title}</span>
        {entry.part && <small>{entry.part}</small>}
      </span>
      {isRead && (
        <Check
          size={16}
          role="img"
          aria-label={t({
            message: "Read",
            context: "a chapter that has been read",
          })}
        />
      )}
      {marks.saved.has(entry.id) && (
        <Smartphone size={16} role="img" aria-label={t`On this device`} />
      )}
      {isLocked && (
        <span className={styles.price}>
          <Lock size={13} role="img" aria-label={t`Locked`} />
          {coinCount(entry.price)}
        </span>
      )}
    </Link>
  );
}
