import type { Services } from "../core/services.ts";

/** A job, because readers opening one book at once would otherwise queue for its row. */
export async function countReaders(
  { db }: Services,
  { bookId }: { bookId: string },
): Promise<void> {
  const readers = db
    .selectFrom("library")
    .select(({ fn }) => fn.countAll<number>().as("readers"))
    .where("book_id", "=", bookId)
    .where("opened_chapter_id", "is not", null);
  await db
    .updateTable("books")
    .set({ readers })
    .where("id", "=", bookId)
    .execute();
}
