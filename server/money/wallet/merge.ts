import { DAY_MS } from "../../../protocol/store-day.ts";
import type { AccountChange } from "../../readers/accounts/change-account.ts";
import {
  type Merge,
  type MergeRule,
  moveRows,
} from "../../readers/accounts/subject.ts";
import { earnedTwice } from "../rewards/earned-twice.ts";
import { freeUnits } from "../value/value-ledger.ts";
import { postToLedger } from "./ledger.ts";

/** Everything moves. What both had for the same day, task or code then comes off what is free. */
export async function mergeWallet({ guest, into }: Merge): Promise<void> {
  const { id, coins, bonus, vip_until, has_paid, bonus_owed } = guest.account;
  const { db, account, now } = into;
  const twice = await earnedTwice(guest, into);
  await postToLedger(guest, "merged", account.id, {
    coins: 0 - coins,
    bonus: 0 - bonus,
  });
  if (coins !== 0 || bonus !== 0)
    await postToLedger(into, "merge", id, { coins, bonus });

  const timeLeft = Math.max(0, vip_until - now - twice.vipDays * DAY_MS);
  account.vip_until =
    timeLeft > 0
      ? Math.max(account.vip_until, now) + timeLeft
      : Math.max(account.vip_until, Math.min(vip_until, now));
  account.has_paid ||= has_paid;
  account.bonus_owed += bonus_owed + twice.bonus + twice.coins;
  if (account.bonus_owed === 0) return;

  const free = await freeUnits(db, account.id, now);
  const offCoins = Math.min(twice.coins, free.coins);
  const offBonus = Math.min(account.bonus_owed - offCoins, free.bonus);
  account.bonus_owed -= offCoins + offBonus;
  if (offCoins + offBonus > 0)
    await postToLedger(into, "counted-once", id, {
      coins: 0 - offCoins,
      bonus: 0 - offBonus,
    });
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
