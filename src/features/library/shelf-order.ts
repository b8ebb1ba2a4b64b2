import type { Database } from "../../data/database.ts";
import {
  lastAddedBooks,
  type LibraryBook,
  shelfBooks,
} from "../../data/library/lists.ts";

export type ShelfOrder = "recent" | "added" | "title";

/** The first `limit` books. Only an order by title has to read them all. */
export async function orderedShelf(
  db: Database,
  order: ShelfOrder,
  locale: string,
  limit: number,
): Promise<LibraryBook[]> {
  if (order === "recent") return shelfBooks(db, limit);
  if (order === "added") return lastAddedBooks(db, limit);
  const titles = new Intl.Collator(locale);
  return (await shelfBooks(db))
    .sort((a, b) => titles.compare(a.book.title, b.book.title))
    .slice(0, limit);
}

export function hasNewChapters({
  book,
  readAt = 0,
  shelvedAt = 0,
}: LibraryBook): boolean {
  return book.updatedAt > Math.max(readAt, shelvedAt);
}
