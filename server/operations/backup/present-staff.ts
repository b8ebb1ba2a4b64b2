import { batches } from "../../core/db/batches.ts";
import type { Db } from "../../core/db/schema.ts";

/** Each comes after the tables that it refers to. */
const TABLES = [
  "staff",
  "staff_books",
  "staff_invitations",
  "staff_passkeys",
  "staff_sessions",
] as const;

/**
 * A backup's staff may have been revoked since, so only a store with none takes them. The function
 * that this returns puts today's staff back after a restore.
 */
export async function holdStaff(
  present: Db,
): Promise<(restored: Db) => Promise<void>> {
  const held = await Promise.all(
    TABLES.map(async (table) => ({
      table,
      rows: await present.selectFrom(table).selectAll().execute(),
    })),
  );
  return async (db) => {
    if (held[0]!.rows.length === 0) return;
    const books = await db.selectFrom("books").select("id").execute();
    const bookIds = new Set(books.map(({ id }) => id));
    for (const table of TABLES.toReversed())
      await db.deleteFrom(table).execute();
    for (const { table, rows } of held) {
      const kept = rows.filter(
        ({ book_id }) => !book_id || bookIds.has(book_id),
      );
      for (const batch of batches(kept))
        await db.insertInto(table).values(batch).execute();
    }
  };
}
