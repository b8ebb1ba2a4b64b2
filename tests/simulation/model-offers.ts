import type { Payload } from "../../protocol/commands.ts";
import type { Entry } from "../../protocol/sync.ts";
import type { Arrival, ModelChapter } from "./model.ts";

/** Unlocking, with tickets, sales, the discount on many and VIPs' early chapters. */

const HOUR = 3_600_000;
export const TICKETLESS = 3;
export const BULK = { count: 5, percent: 20 };

export interface ModelOffers {
  waitHours: number;
  hasBulk: boolean;
  sales: { percent: number; from: number; until: number }[];
}

export function priceAt(
  { price }: ModelChapter,
  offers: ModelOffers | undefined,
  time: number,
): number {
  const sale = offers?.sales.find(
    ({ from, until }) => from <= time && time < until,
  );
  return Math.max(1, Math.round((price * (100 - (sale?.percent ?? 0))) / 100));
}

function pricesAt(
  wanted: ModelChapter[],
  offers: ModelOffers | undefined,
  time: number,
): number[] {
  const isMany =
    offers?.hasBulk &&
    wanted.filter(({ isAhead }) => !isAhead).length >= BULK.count;
  const discounted = (sum: number) =>
    isMany && sum > 0
      ? Math.max(1, Math.round((sum * (100 - BULK.percent)) / 100))
      : sum;
  let sum = 0;
  return wanted.map((chapter) => {
    const before = sum;
    if (!chapter.isAhead) sum += priceAt(chapter, offers, time);
    return discounted(sum) - discounted(before);
  });
}

export function answerUnlock(
  { bookId, chapterId, maxPrice, byTicket, together }: Payload<"unlock">,
  { account, chapters, offers: allOffers, unseen, now }: Arrival,
  { seenTime }: Entry,
): string | void {
  if (!chapters.has(chapterId)) return "not-found";
  const offers = allOffers.get(bookId);
  const book = [...chapters.values()].filter(
    (chapter) => chapter.bookId === bookId,
  );
  const isLocked = ({ id, price }: ModelChapter) =>
    price > 0 && !account.owned.has(id);
  const ids = [chapterId, ...(together?.chapterIds ?? [])];
  const wanted = book.filter(
    (chapter) => ids.includes(chapter.id) && isLocked(chapter),
  );
  const [first] = wanted;
  if (!first) return;

  const out = book.filter(({ isAhead }) => !isAhead);
  const inTheWay = out.filter(
    (chapter) =>
      isLocked(chapter) &&
      chapter.number > (unseen.freeThrough.get(bookId) ?? 0),
  );
  const skips = (chapter: ModelChapter) =>
    inTheWay.some(
      (other) => other.number < chapter.number && !wanted.includes(other),
    );
  if (wanted.some(({ isAhead }) => isAhead) && account.vipUntil <= now)
    return "vip-only";

  let prices = [0];
  if (byTicket && !first.isAhead) {
    const followsOn =
      !account.goesInOrder &&
      !inTheWay.some(({ number }) => number === first.number - 1);
    if (
      !offers?.waitHours ||
      first.number > out.length - TICKETLESS ||
      (skips(first) && !followsOn) ||
      (account.ticketAt.get(bookId) ?? 0) > now
    )
      return "no-ticket";
    account.ticketAt.set(bookId, now + offers.waitHours * HOUR);
  } else {
    const seen = Math.max(seenTime, account.createdAt);
    const inGrace = (offers?.sales ?? []).filter(
      ({ until }) => seen < until && until <= now && now <= until + 72 * HOUR,
    );
    const sum = (each: number[]) =>
      each.reduce((total, price) => total + price, 0);
    const agreed = [now, ...inGrace.map(({ until }) => until - 1)]
      .map((time) => pricesAt(wanted, offers, time))
      .find(
        (each) =>
          sum(each) <= (together?.maxPrice ?? maxPrice) &&
          Math.max(...each) <= (together?.maxEach ?? maxPrice),
      );
    if (!agreed) return "price-changed";
    if (
      account.goesInOrder &&
      wanted.some(
        (each) => !each.isAhead && skips(each) && !unseen.loans.has(each.id),
      )
    )
      return "out-of-order";
    if (sum(agreed) > 0 && (sum(agreed) > account.balance || account.coins < 0))
      return "not-enough-coins";
    prices = agreed;
  }

  for (const [index, { id }] of wanted.entries()) {
    const price = prices[index] ?? 0;
    const coins = Math.max(0, price - account.bonus);
    account.coins -= coins;
    account.bonus -= price - coins;
    account.owned.set(id, coins);
    account.charges.set(id, price);
  }
}
