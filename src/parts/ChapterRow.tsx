import { useLingui } from "@lingui/react/macro";
import { Link } from "@tanstack/react-router";
import { useLiveQuery } from "dexie-react-hooks";
import { Smartphone, Check, Lock } from "lucide-react";
import type { MouseEvent, ReactNode } from "react";
import { type ContentsEntry, readingTarget } from "../../protocol/book.ts";
import { lessPercent, saleAt } from "../../protocol/pricing.ts";
import { readRuns, type Run } from "../../protocol/trail.ts";
import { storeNow } from "../data/accounts/store-time.ts";
import { chooseChapter } from "../data/library/cursor.ts";
import { libraryItem } from "../data/library/view.ts";
import { unlockedChapterIds } from "../data/wallet/view.ts";
import { formatDay } from "../ui/format.ts";
import { coinCount } from "../words/amounts.ts";
import styles from "./ChapterRow.module.css";
import { db, device } from "../platform/device.ts";

export interface ChapterMarks {
  bookId: string;
  unlocked: Set<string>;
  saved: Set<string>;
  /** The number of the place's chapter. */
  reached: number;
  read: Run[];
  salePercent?: number;
}

export function useChapterMarks(bookId: string): ChapterMarks | undefined {
  return useLiveQuery(async () => {
    const item = await libraryItem(db, bookId);
    return {
      bookId,
      unlocked: await unlockedChapterIds(db, bookId),
      saved: new Set(await db.saved.where({ bookId }).primaryKeys()),
      reached: item.place?.number ?? 0,
      read: readRuns(item),
      salePercent: saleAt(
        (await db.books.get(bookId))?.offers,
        await storeNow(device),
      )?.percent,
    };
  }, [bookId]);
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
  const isRead =
    !isLocked &&
    marks.read.some(
      ([first, last]) => first <= entry.number && entry.number <= last,
    );
  const note = [entry.part, entry.publishedAt && formatDay(entry.publishedAt)]
    .filter(Boolean)
    .join(" · ");
  const pick = (event: MouseEvent) => {
    if (!onPick) return chooseChapter(entry.id);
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
        {note && <small>{note}</small>}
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
          {entry.ahead
            ? t`VIP`
            : coinCount(lessPercent(entry.price, marks.salePercent))}
        </span>
      )}
    </Link>
  );
}
