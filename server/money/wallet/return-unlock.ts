import {
  type AccountChange,
  aliasesOf,
} from "../../readers/accounts/change-account.ts";
import { postToLedger } from "./ledger.ts";

/** Gives back what a chapter cost, once, with the value that it carried to its book. False if nothing was owed. */
export async function returnUnlock(
  change: AccountChange,
  chapterId: string,
): Promise<boolean> {
  const { db, account } = change;
  const lines = await db
    .selectFrom("ledger")
    .select(["kind", "coins", "bonus"])
    .where("account_id", "in", [
      account.id,
      ...(await aliasesOf(db, account.id)),
    ])
    .where("kind", "in", ["unlock", "returned"])
    .where("subject", "=", chapterId)
    .orderBy("coins")
    .orderBy("bonus")
    .execute();
  // If merged accounts both paid, the smaller payment came back then.
  const [paid] = lines;
  if (
    !paid ||
    paid.coins + paid.bonus === 0 ||
    lines.some(({ kind }) => kind === "returned")
  )
    return false;
  await postToLedger(change, "returned", chapterId, {
    coins: 0 - paid.coins,
    bonus: 0 - paid.bonus,
  });
  return true;
}
