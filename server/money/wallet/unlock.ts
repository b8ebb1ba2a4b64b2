import type { Refusal } from "../../../protocol/commands.ts";
import { splitPrice } from "../../../protocol/prices.ts";
import type { AccountChange } from "../../readers/accounts/change-account.ts";
import { isOnSale } from "../../catalogue/books.ts";
import { findChapter } from "../../catalogue/chapters.ts";
import { postToLedger } from "./ledger.ts";
import { ownedAmong } from "./ownership.ts";

export async function unlock(
  change: AccountChange,
  { chapterId, maxPrice }: { chapterId: string; maxPrice: number },
): Promise<Refusal | undefined> {
  const { db, account } = change;
  const chapter = await findChapter(db, chapterId);
  if (!chapter) return "not-found";
  const { price } = chapter;
  if (price === 0 || (await ownedAmong(db, account.id, [chapterId])).size > 0)
    return undefined;
  if (!(await isOnSale(db, chapter.book_id))) return "not-found";
  if (price > maxPrice) return "price-changed";
  const cost = splitPrice(account, price);
  if (!cost) return "not-enough-coins";

  await postToLedger(change, "unlock", chapterId, {
    coins: -cost.coins,
    bonus: -cost.bonus,
  });
  await db
    .insertInto("unlocks")
    .values({
      ...change.stamp(),
      chapter_id: chapterId,
      book_id: chapter.book_id,
      price,
    })
    .execute();
  return undefined;
}
