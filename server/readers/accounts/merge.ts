import {
  type Account,
  type AccountChange,
  applyChange,
} from "./change-account.ts";
import { eraseRows } from "./personal-data.ts";
import { eachSubject } from "./subject.ts";

/** The transaction holds both accounts. The guest ends as an alias, with its ledger and nothing else. */
export async function mergeGuest(
  account: Account,
  into: AccountChange,
): Promise<void> {
  const { services, db } = into;
  await applyChange(services, db, account, async (guest) => {
    for (const [table, { merge }] of eachSubject(services))
      if (merge !== "leave") await merge({ guest, into }, table);
    account.kind = "alias";
    guest.stamp();
  });
  await eraseRows(into, account.id);
  // The guest's own aliases follow it, so that an alias is always one step from its account.
  await db
    .updateTable("accounts")
    .set({ merged_into: into.account.id, merged_version: into.stamp().version })
    .where((row) => row.or({ id: account.id, merged_into: account.id }))
    .execute();
}
