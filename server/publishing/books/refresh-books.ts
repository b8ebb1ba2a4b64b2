import { queueJob } from "../../core/jobs/queue.ts";
import type { Services } from "../../core/services.ts";
import { changeBook } from "./change-book.ts";

const BOOKS_AT_ONCE = 200;

/** A job for after a migration: saves again each book whose next release or Chinese title has yet to be worked out. */
export async function refreshBooks(
  services: Services,
  { after }: { after: string },
): Promise<void> {
  const { db } = services;
  const rows = await db
    .selectFrom("books")
    .leftJoin("book_terms", "book_id", "id")
    .select(["id", "title", "author", "terms"])
    .where("id", ">", after)
    .orderBy("id")
    .limit(BOOKS_AT_ONCE)
    .execute();
  for (const { id, title, author, terms } of rows)
    if (terms?.includes("nextReleaseAt") || /\p{sc=Han}/u.test(title + author))
      await changeBook(services, id, () => {});
  const last = rows[BOOKS_AT_ONCE - 1]?.id;
  if (last)
    await queueJob(
      { services, db },
      "refresh-books",
      { after: last },
      { key: last },
    );
}
