import type { ContentsEntry } from "../../../protocol/book.ts";
import type { Payload } from "../../../protocol/commands.ts";
import { splitPrice } from "../../../protocol/prices.ts";
import { totalOf } from "../../../protocol/pricing.ts";
import type { Device } from "../device.ts";
import { enqueue, send } from "../sync/outbox.ts";
import { write } from "../write.ts";
import { priceList } from "./quotes.ts";
import { walletView } from "./view.ts";

interface Wanted {
  bookId: string;
  entries: ContentsEntry[];
  /** The sum that was on screen. With none, the entries' list prices. */
  shown?: number;
}

/** Undefined if any cannot be had, or they now cost more than was shown. */
async function unlocksOf(
  device: Device,
  { bookId, entries, shown = totalOf(entries) }: Wanted,
): Promise<Payload<"unlock">[] | undefined> {
  const prices = await priceList(device, bookId);
  const locked = entries.filter(prices.isLocked);
  const quotes = prices.quote(locked, true);
  const total = totalOf(quotes);
  if (total > shown || quotes.some(({ barrier }) => barrier)) return undefined;
  const isDiscounted = total < totalOf(prices.quote(locked));
  return locked.map(({ id, number }, index) => ({
    bookId,
    chapterId: id,
    number,
    maxPrice: quotes[index]?.price ?? 0,
    // The first buys them all, and the store then finds the others bought.
    ...(isDiscounted &&
      index === 0 && {
        together: {
          chapterIds: locked.slice(1).map(({ id }) => id),
          maxPrice: total,
          maxEach: Math.max(...locked.map(({ price }) => price)),
        },
      }),
  }));
}

/** Call it inside a `write`. It queues all or, when the wallet is short or a price has changed, none. */
export async function queueUnlocks(
  device: Device,
  wanted: Wanted[],
): Promise<boolean> {
  const payloads: Payload<"unlock">[] = [];
  for (const each of wanted) {
    const unlocks = await unlocksOf(device, each);
    if (!unlocks) return false;
    payloads.push(...unlocks);
  }
  const total = payloads.reduce((sum, { maxPrice }) => sum + maxPrice, 0);
  const wallet = await walletView(device.db);
  if (total > 0 && !(wallet && splitPrice(wallet, total))) return false;
  for (const payload of payloads)
    await enqueue(device, { kind: "unlock", payload });
  return true;
}

/** For no more than `shown`. A second tap finds them unlocked, and queues nothing. */
export function unlockChapters(
  device: Device,
  bookId: string,
  entries: ContentsEntry[],
  shown?: number,
): Promise<boolean> {
  return write(device, () =>
    queueUnlocks(device, [{ bookId, entries, shown }]),
  );
}

/** False if no ticket is ready for this chapter. */
export function unlockByTicket(
  device: Device,
  bookId: string,
  entry: ContentsEntry,
): Promise<boolean> {
  return write(device, async () => {
    const prices = await priceList(device, bookId);
    if (!prices.isLocked(entry)) return true;
    const [quote] = prices.quote([entry]);
    if ((quote?.ticketAt ?? Infinity) > prices.now) return false;
    const { id: chapterId, number } = entry;
    const payload = { bookId, chapterId, number, maxPrice: 0, byTicket: true };
    await enqueue(device, { kind: "unlock", payload });
    return true;
  });
}

/** `maxPrice` is the most that one chapter may cost. 0 turns auto-unlock off. */
export function setAutoUnlock(
  device: Device,
  bookId: string,
  maxPrice: number,
): Promise<void> {
  return send(device, { kind: "setAutoUnlock", payload: { bookId, maxPrice } });
}
