import type { Refusal } from "../../../protocol/commands.ts";
import type { Receipt } from "../../../protocol/sync.ts";
import type { AccountChange } from "../accounts/change-account.ts";

/** An entry's place in its device's order. */
interface Turn {
  deviceId: string;
  seq: number;
}

/**
 * Runs a command once per id. A repeat gets the first answer, even if that was a refusal.
 * `replaceable` is for an entry that the device's order keeps from running late.
 */
export async function runOnce(
  { db, account, now }: AccountChange,
  id: string,
  command: () => Promise<Refusal | undefined>,
  replaceable?: Turn,
): Promise<Receipt> {
  const earlier = await db
    .selectFrom("receipts")
    .select("refusal")
    .where("account_id", "=", account.id)
    .where("id", "=", id)
    .executeTakeFirst();
  if (earlier) return { id, refusal: earlier.refusal ?? undefined };

  const refusal = await command();
  const turn = refusal ? undefined : replaceable;
  await db
    .insertInto("receipts")
    .values({
      account_id: account.id,
      id,
      refusal: refusal ?? null,
      device_id: turn?.deviceId,
      seq: turn?.seq,
      created_at: now,
    })
    .execute();
  return { id, refusal };
}

/**
 * Each page turn leaves a receipt. Once its device no longer holds the entry, only a request
 * delayed on the way can repeat it, and that is taken for a replaced entry: accepted, with no effect.
 */
export async function dropSpentReceipts(
  { db, account }: AccountChange,
  oldestHeld: Turn,
): Promise<void> {
  await db
    .deleteFrom("receipts")
    .where("account_id", "=", account.id)
    .where("device_id", "=", oldestHeld.deviceId)
    .where("seq", "<", oldestHeld.seq)
    .execute();
}
