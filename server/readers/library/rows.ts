import type { HeldPlace } from "../../../protocol/place.ts";
import type { AccountChange } from "../accounts/change-account.ts";
import type { Tables } from "../../core/db/schema.ts";

type Row = Tables["library"];

export function heldPlace(
  row: Pick<Row, "place"> | undefined,
): HeldPlace | undefined {
  return row?.place ? (JSON.parse(row.place) as HeldPlace) : undefined;
}

export function findLibraryRow(
  { db, account }: AccountChange,
  bookId: string,
): Promise<Row | undefined> {
  return db
    .selectFrom("library")
    .selectAll()
    .where("account_id", "=", account.id)
    .where("book_id", "=", bookId)
    .executeTakeFirst();
}

export async function updateLibraryRow(
  change: AccountChange,
  bookId: string,
  fields: Partial<Row>,
): Promise<void> {
  const changed = { ...fields, ...change.stamp() };
  await change.db
    .insertInto("library")
    .values({
      book_id: bookId,
      created_version: changed.version,
      downloaded: 0,
      auto_unlock_price: 0,
      ...changed,
    })
    .onConflict((conflict) =>
      conflict.columns(["account_id", "book_id"]).doUpdateSet(changed),
    )
    .execute();
}
