import type { AccountChange } from "../accounts/change-account.ts";

/** Every entry that the device made before this `seq` was answered or replaced. */
export async function readLastSeq(
  { db, account }: AccountChange,
  deviceId: string,
): Promise<number> {
  const device = await db
    .selectFrom("devices")
    .select("last_seq")
    .where("account_id", "=", account.id)
    .where("id", "=", deviceId)
    .executeTakeFirst();
  return device?.last_seq ?? 0;
}

export async function saveLastSeq(
  { db, account }: AccountChange,
  deviceId: string,
  seq: number,
): Promise<void> {
  await db
    .insertInto("devices")
    .values({ account_id: account.id, id: deviceId, last_seq: seq })
    .onConflict((conflict) =>
      conflict.columns(["account_id", "id"]).doUpdateSet({ last_seq: seq }),
    )
    .execute();
}
