import { type ChapterRow, findChapter } from "../../catalogue/chapters.ts";
import type { AccountChange } from "../accounts/change-account.ts";

const lastFound = new WeakMap<AccountChange, ChapterRow>();

/** One sync asks for the same chapter to open it, to place the reader and to plan loans. */
export async function chapterInChange(
  change: AccountChange,
  chapterId: string,
): Promise<ChapterRow | undefined> {
  const last = lastFound.get(change);
  if (last?.id === chapterId) return last;
  const chapter = await findChapter(change.db, chapterId);
  if (chapter) lastFound.set(change, chapter);
  return chapter;
}
