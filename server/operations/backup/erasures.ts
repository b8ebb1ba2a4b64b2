import type { Db } from "../../core/db/schema.ts";
import { readStoreValue, writeStoreValue } from "../../core/db/store-values.ts";
import type { Services } from "../../core/services.ts";
import {
  findAccount,
  isInUse,
  applyChange,
} from "../../readers/accounts/change-account.ts";
import { deleteAccount } from "../../readers/accounts/personal-data.ts";

/** Kept through restores, since the next backup restored may hold an account that this one lacked. */
const REMEMBERED = "erased accounts";

/** Accounts that their readers deleted, with the guests that had joined them. */
export async function listErased(db: Db): Promise<string[]> {
  const deleted = db
    .selectFrom("accounts")
    .select("id")
    .where("kind", "=", "deleted");
  const rows = await db
    .selectFrom("accounts")
    .select("id")
    .where((row) =>
      row.or([row("kind", "=", "deleted"), row("merged_into", "in", deleted)]),
    )
    .execute();
  const earlier = (await readStoreValue<string[]>(db, REMEMBERED)) ?? [];
  return [...new Set([...earlier, ...rows.map(({ id }) => id)])];
}

export async function eraseAgain(
  services: Services,
  db: Db,
  ids: string[],
): Promise<void> {
  if (ids.length === 0) return;
  for (const id of ids) {
    const account = await findAccount(db, id);
    if (account && isInUse(account))
      await applyChange(services, db, account, deleteAccount);
  }
  const inBackup = (await readStoreValue<string[]>(db, REMEMBERED)) ?? [];
  await writeStoreValue(
    db,
    REMEMBERED,
    [...new Set([...inBackup, ...ids])],
    "replace",
  );
}
