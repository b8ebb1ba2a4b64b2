import type { Services } from "../../../server/core/services.ts";
import { changeAccount } from "../../../server/readers/accounts/change-account.ts";
import { addBook } from "./books.ts";

/** Gives an account copies of one book, each shelved, read and with some chapters unlocked. Returns their ids, the last read first. */
export async function addLargeLibrary(
  services: Services,
  accountId: string,
  { books, unlocksEach = 0 }: { books: number; unlocksEach?: number },
): Promise<string[]> {
  const { id } = await addBook(services);
  const ids = Array.from(
    { length: books },
    (_, index) => `copy${books}n${books - index}`,
  );
  await changeAccount(services, accountId, async ({ db, now, stamp }) => {
    const model = await db
      .selectFrom("books")
      .selectAll()
      .where("id", "=", id)
      .executeTakeFirstOrThrow();
    const chapter = await db
      .selectFrom("chapters")
      .selectAll()
      .where("book_id", "=", id)
      .executeTakeFirstOrThrow();
    for (const [index, book_id] of ids.entries()) {
      const time = now - (index + 1) * 60_000;
      await db
        .insertInto("books")
        .values({ ...model, id: book_id, title: `Book ${index + 1}` })
        .execute();
      await db
        .insertInto("library")
        .values({
          ...stamp(),
          book_id,
          created_version: stamp().version,
          shelved_at: time,
          read_at: time,
          downloaded: 0,
          auto_unlock_price: 0,
          trail_version: 0,
        })
        .execute();
      const chapters = Array.from({ length: unlocksEach }, (_, at) => ({
        ...chapter,
        id: `${book_id}c${at}`,
        book_id,
        position: at + 1,
      }));
      if (chapters.length === 0) continue;
      await db.insertInto("chapters").values(chapters).execute();
      await db
        .insertInto("unlocks")
        .values(
          chapters.map(({ id: chapter_id }) => ({
            ...stamp(),
            book_id,
            chapter_id,
            price: 0,
          })),
        )
        .execute();
    }
  });
  return ids;
}
