import { useLiveQuery } from "dexie-react-hooks";
import { useEffect, useState } from "react";
import { type PriceList, priceList } from "../../data/wallet/quotes.ts";
import { device } from "../../platform/device.ts";

/** A sleeping phone stops its timers, so the time is looked up again at least this often. */
const RECHECK_MS = 30_000;

/** It changes by itself when a ticket is ready, or a sale starts or ends. */
export function usePrices(bookId: string): PriceList | undefined {
  const [tick, setTick] = useState(0);
  const prices = useLiveQuery(() => priceList(device, bookId), [bookId, tick]);
  useEffect(() => {
    if (!prices?.book?.offers) return;
    const { sales = [] } = prices.book.offers;
    const waits = [
      prices.ticketAt,
      ...sales.flatMap(({ from, until }) => [from, until]),
    ]
      .map((time) => time - prices.now)
      .filter((wait) => wait > 0);
    const timer = setTimeout(
      () => setTick((count) => count + 1),
      Math.min(RECHECK_MS, ...waits),
    );
    return () => clearTimeout(timer);
  }, [prices]);
  return prices;
}
