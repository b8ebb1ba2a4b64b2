import { isFurther } from "../../../protocol/place.ts";
import type { Merge } from "../accounts/subject.ts";
import { findLibraryRow, heldPlace, updateLibraryRow } from "./rows.ts";

function later(a: number | null, b: number | null | undefined): number | null {
  return Math.max(a ?? 0, b ?? 0) || null;
}

/** A book on either shelf stays on the shelf, and the place further on stands. */
export async function mergeLibrary({ guest, into }: Merge): Promise<void> {
  const rows = await guest.db
    .selectFrom("library")
    .selectAll()
    .where("account_id", "=", guest.account.id)
    .execute();
  for (const row of rows) {
    const own = await findLibraryRow(into, row.book_id);
    const [place, ownPlace] = [heldPlace(row), heldPlace(own)];
    const guestIsAhead = place && (!ownPlace || isFurther(place, ownPlace));
    await updateLibraryRow(into, row.book_id, {
      shelved_at: later(row.shelved_at, own?.shelved_at),
      read_at: later(row.read_at, own?.read_at),
      opened_chapter_id: row.opened_chapter_id ?? own?.opened_chapter_id,
      downloaded: row.downloaded || (own?.downloaded ?? 0),
      // The guest agreed to spend its own coins, not the account's.
      auto_unlock_price: own ? own.auto_unlock_price : row.auto_unlock_price,
      ...(guestIsAhead && {
        place: JSON.stringify({ ...place, version: into.stamp().version }),
      }),
    });
  }
}
