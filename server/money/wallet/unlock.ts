import type { Book } from "../../../protocol/book.ts";
import type { Payload, Refusal } from "../../../protocol/commands.ts";
import { splitPrice } from "../../../protocol/prices.ts";
import {
  type Buyer,
  priceChapters,
  type PricedChapter,
  type Quote,
  SALE_GRACE_MS,
  totalOf,
} from "../../../protocol/pricing.ts";
import { HOUR_MS } from "../../../protocol/store-day.ts";
import { findBook } from "../../catalogue/books.ts";
import { IS_LISTED } from "../../catalogue/chapters.ts";
import { queueJob } from "../../core/jobs/queue.ts";
import type { AccountChange } from "../../readers/accounts/change-account.ts";
import { raiseAllowance } from "../offers/allowances.ts";
import { buyerOf, toPriced } from "../offers/buyer.ts";
import { postToLedger } from "./ledger.ts";
import { ownedAmong } from "./ownership.ts";

type Wish = Omit<Payload<"unlock">, "bookId" | "number">;

async function charge(
  change: AccountChange,
  bookId: string,
  chapterId: string,
  price: number,
): Promise<void> {
  const { coins = 0, bonus = 0 } = splitPrice(change.account, price) ?? {};
  await postToLedger(change, "unlock", chapterId, {
    coins: 0 - coins,
    bonus: 0 - bonus,
  });
  await change.db
    .insertInto("unlocks")
    .values({
      ...change.stamp(),
      chapter_id: chapterId,
      book_id: bookId,
      price,
    })
    .execute();
}

async function spendTicket(
  change: AccountChange,
  book: Book,
  chapterId: string,
): Promise<void> {
  const readyAt = change.now + (book.offers?.waitHours ?? 0) * HOUR_MS;
  await charge(change, book.id, chapterId, 0);
  await raiseAllowance(change, book.id, { ticket_at: readyAt });
  if (change.services.settings.push)
    await queueJob(
      change,
      "ticket-ready",
      { accountId: change.account.id, bookId: book.id, readyAt },
      { runAt: readyAt },
    );
}

async function lentAmong(
  { db, account }: AccountChange,
  chapterIds: string[],
): Promise<string[]> {
  const rows = await db
    .selectFrom("loans")
    .select("chapter_id")
    .where("account_id", "=", account.id)
    .where("chapter_id", "in", chapterIds)
    .execute();
  return rows.map((row) => row.chapter_id);
}

/** Today's prices if the reader agreed to them, or else those of a sale whose end the device had not seen. */
function agreedQuotes(
  book: Book,
  chapters: PricedChapter[],
  buyer: Buyer,
  {
    maxPrice,
    maxEach,
    now,
    seenTime,
  }: Record<"maxPrice" | "maxEach" | "now" | "seenTime", number>,
): Quote[] | undefined {
  const saleEnds = (book.offers?.sales ?? [])
    .map(({ until }) => until)
    .filter((until) => seenTime < until && until <= now)
    .filter((until) => now <= until + SALE_GRACE_MS);
  return [now, ...saleEnds.map((until) => until - 1)]
    .map((time) => priceChapters(book, chapters, buyer, time, true))
    .find(
      (quotes) =>
        totalOf(quotes) <= maxPrice &&
        quotes.every(({ price }) => price <= maxEach),
    );
}

export async function unlock(
  change: AccountChange,
  { chapterId, maxPrice, byTicket, together }: Wish,
  { seenTime } = { seenTime: change.now },
): Promise<Refusal | undefined> {
  const { db, account, now } = change;
  const ids = [chapterId, ...(together?.chapterIds ?? [])];
  const rows = await db
    .selectFrom("chapters")
    .selectAll()
    .where("id", "in", ids)
    .where(IS_LISTED)
    .orderBy("position")
    .execute();
  const bookId = rows.find(({ id }) => id === chapterId)?.book_id;
  if (!bookId) return "not-found";
  if (rows.some((row) => row.book_id !== bookId) || (byTicket && together))
    return "invalid";
  const owned = await ownedAmong(db, account.id, ids);
  const chapters = rows
    .filter(({ id, price }) => price > 0 && !owned.has(id))
    .map(toPriced);
  if (chapters.length === 0) return undefined;
  const book = await findBook(db, bookId);
  if (!book || book.offSale) return "not-found";

  const buyer = await buyerOf(change, book, chapters);
  if (buyer.inOrder) buyer.lent = await lentAmong(change, ids);
  const today = priceChapters(book, chapters, buyer, now, true);
  const barrier = today.find((quote) => quote.barrier)?.barrier;
  if (barrier === "vip-only") return barrier;
  if (byTicket && totalOf(today) > 0) {
    if ((today[0]?.ticketAt ?? Infinity) > now) return "no-ticket";
    await spendTicket(change, book, chapterId);
    return undefined;
  }

  const quotes = agreedQuotes(book, chapters, buyer, {
    maxPrice: together?.maxPrice ?? maxPrice,
    maxEach: together?.maxEach ?? maxPrice,
    now,
    seenTime: Math.max(seenTime, account.created_at),
  });
  if (!quotes) return "price-changed";
  if (barrier) return "out-of-order";
  const total = totalOf(quotes);
  if (total > 0 && !splitPrice(account, total)) return "not-enough-coins";
  for (const [index, { id }] of chapters.entries())
    await charge(change, bookId, id, quotes[index]?.price ?? 0);
  return undefined;
}
