import { type Book, isMature } from "../../../protocol/book.ts";
import { audience } from "../community/choices.ts";
import type { Database } from "../database.ts";

/** A list on the device may be older than a book's leaving the store, or the reader's change of mind. */
export async function fitToShow(db: Database, books: Book[]): Promise<Book[]> {
  const { mature } = await audience(db);
  return books.filter(
    (book) => !book.isWithdrawn && (mature || !isMature(book)),
  );
}
