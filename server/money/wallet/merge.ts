import type { AccountChange } from "../../readers/accounts/change-account.ts";
import {
  type Merge,
  type MergeRule,
  moveRows,
} from "../../readers/accounts/subject.ts";
import { postToLedger } from "./ledger.ts";

/** Free bonus is taken to be spent first, so what is left counts as bought as far as it can. */
async function freeBonus({ db, account }: AccountChange): Promise<number> {
  const orders = await db
    .selectFrom("orders")
    .select(["bonus", "taken_bonus"])
    .where("account_id", "=", account.id)
    .where("status", "=", "paid")
    .execute();
  const bought = orders.reduce(
    (sum, order) => sum + order.bonus - order.taken_bonus,
    0,
  );
  return Math.max(0, account.bonus - bought);
}

async function hasTakenFreeBonus({ db, account }: AccountChange) {
  const line = await db
    .selectFrom("ledger")
    .select("seq")
    .where("account_id", "=", account.id)
    .where("kind", "=", "guest-bonus")
    .executeTakeFirst();
  return line !== undefined;
}

/**
 * Guests cost nothing to make, so their free bonus must not add up. A signed-in account takes it
 * from one guest only, and of two guests the larger sum stands.
 */
async function carryFreeBonus(into: AccountChange, free: number) {
  if (into.account.kind === "guest")
    return Math.max(0, free - (await freeBonus(into)));
  if (free > 0 && !(await hasTakenFreeBonus(into)))
    await postToLedger(into, "guest-bonus", "once", { coins: 0, bonus: free });
  return 0;
}

/** Coins, debts, bought bonus and VIP time always move. */
export async function mergeWallet({ guest, into }: Merge): Promise<void> {
  const { id, coins, bonus, vip_until } = guest.account;
  const free = await freeBonus(guest);
  const moved = bonus - free + (await carryFreeBonus(into, free));
  if (coins !== 0 || moved !== 0)
    await postToLedger(into, "merge", id, { coins, bonus: moved });
  await postToLedger(guest, "merged", into.account.id, {
    coins: 0 - coins,
    bonus: 0 - bonus,
  });

  const { account, now } = into;
  account.vip_until =
    vip_until > now
      ? Math.max(account.vip_until, now) + vip_until - now
      : Math.max(account.vip_until, vip_until);
}

/** The most coins that the account, or one of its aliases, paid for each chapter. */
async function coinsPaid({ db, account: { id } }: AccountChange) {
  const charges = await db
    .selectFrom("ledger")
    .innerJoin("accounts", "accounts.id", "ledger.account_id")
    .select(({ fn }) => ["subject", fn.min("ledger.coins").as("coins")])
    .where("ledger.kind", "=", "unlock")
    .where((row) => row.or({ "accounts.id": id, "accounts.merged_into": id }))
    .groupBy("subject")
    .execute();
  return new Map(charges.map(({ subject, coins }) => [subject, -coins]));
}

/** Where both spent coins on one chapter, the smaller payment comes back. */
export const mergeUnlocks: MergeRule = async (merge, table) => {
  const { guest, into } = merge;
  const { id } = guest.account;
  const own = await coinsPaid(into);
  let coins = 0;
  for (const [chapterId, paid] of await coinsPaid(guest))
    coins += Math.min(paid, own.get(chapterId) ?? 0);
  if (coins > 0)
    await postToLedger(into, "bought-twice", id, { coins, bonus: 0 });
  await moveRows(["chapter_id"], { synced: true })(merge, table);
  await guest.db.deleteFrom("unlocks").where("account_id", "=", id).execute();
};
