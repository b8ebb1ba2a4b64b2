import type { Changes, Cursor, SyncReply } from "../../../protocol/sync.ts";
import type { AccountChange } from "../accounts/change-account.ts";

type Pull = Pick<SyncReply, "cursor" | "full" | "wallet" | "vip" | "changes">;

/** What the device has not seen, read under the account's lock so that it all fits together. */
export async function pull(change: AccountChange, seen: Cursor): Promise<Pull> {
  const { db, account } = change;
  const { feeds, money } = change.services.wiring;
  const { epoch, catalogue_version: catalogueVersion } = await db
    .selectFrom("store")
    .selectAll()
    .executeTakeFirstOrThrow();
  const full = seen.epoch !== epoch;
  const since = full ? { epoch, version: 0, catalogueVersion: 0 } : seen;

  const changes: Changes = {};
  if (
    since.version < account.version ||
    since.catalogueVersion < catalogueVersion
  ) {
    await money.beforePull(change);
    for (const [name, feed] of Object.entries(feeds)) {
      const rows = await feed(db, account.id, since);
      if (rows.length > 0) Object.assign(changes, { [name]: rows });
    }
  }
  return {
    cursor: { epoch, version: account.version, catalogueVersion },
    full,
    wallet: { coins: account.coins, bonus: account.bonus },
    vip: money.vipOf(change.services, account),
    changes,
  };
}
