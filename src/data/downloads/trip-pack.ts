import type { Book, ContentsEntry } from "../../../protocol/book.ts";
import { splitPrice, type Wallet } from "../../../protocol/prices.ts";
import type { Database } from "../database.ts";
import type { Device } from "../device.ts";
import { readingPace } from "../library/pace.ts";
import {
  historyBooks,
  type LibraryBook,
  resumeNumber,
} from "../library/view.ts";
import { queueUnlocks } from "../wallet/unlock.ts";
import { unlockedChapterIds, walletView } from "../wallet/view.ts";
import { write } from "../write.ts";
import { addToDownload } from "./commands.ts";
import { bytesToFetch } from "./view.ts";

/** Minutes of reading. A day offline is taken to hold eight hours of it. */
export const TRIP_MINUTES = { halfHour: 30, twoHours: 120, day: 480 };
const TRIP_BOOK_LIMIT = 3;

export interface TripBook {
  book: Book;
  entries: ContentsEntry[];
  toUnlock: ContentsEntry[];
  minutes: number;
}

export interface Trip {
  books: TripBook[];
  minutes: number;
  bytes: number;
  cost: Wallet;
  /** The wallet, and not the end of the books, cut it short. */
  outOfCoins: boolean;
}

interface Candidate extends TripBook {
  ahead: ContentsEntry[];
  unlocked: Set<string>;
  pace: number;
}

/** The book last read, then those in the library, then any others. */
export async function booksBeingRead(
  db: Database,
  leftOut: string[] = [],
): Promise<LibraryBook[]> {
  const [last, ...earlier] = (await historyBooks(db)).filter(
    ({ bookId }) => !leftOut.includes(bookId),
  );
  earlier.sort((a, b) => Number(!a.shelvedAt) - Number(!b.shelvedAt));
  return (last ? [last, ...earlier] : []).slice(0, TRIP_BOOK_LIMIT);
}

async function candidate(db: Database, item: LibraryBook): Promise<Candidate> {
  const { book } = item;
  const chapters = (await db.contents.get(book.id))?.chapters ?? [];
  return {
    book,
    entries: [],
    toUnlock: [],
    minutes: 0,
    ahead: chapters.slice((resumeNumber(item) ?? 1) - 1),
    unlocked: await unlockedChapterIds(db, book.id),
    pace: await readingPace(db, book.language),
  };
}

/** Chapter by chapter, each book getting twice the time of the one read before it. */
export async function planTrip(
  db: Database,
  targetMinutes: number,
  leftOut: string[] = [],
): Promise<Trip> {
  const books: Candidate[] = [];
  for (const item of await booksBeingRead(db, leftOut))
    books.push(await candidate(db, item));
  const wallet = (await walletView(db)) ?? { coins: 0, bonus: 0 };
  const share = (book: Candidate) => book.minutes * 2 ** books.indexOf(book);
  let [minutes, price, outOfCoins] = [0, 0, false];

  while (minutes < targetMinutes) {
    const [next] = books
      .filter((book) => book.ahead.length > 0)
      .sort((a, b) => share(a) - share(b));
    const entry = next?.ahead.shift();
    if (!next || !entry) break;
    if (entry.price > 0 && !next.unlocked.has(entry.id)) {
      if (!splitPrice(wallet, price + entry.price)) {
        [next.ahead, outOfCoins] = [[], true];
        continue;
      }
      price += entry.price;
      next.toUnlock.push(entry);
    }
    next.entries.push(entry);
    const lasts =
      next.book.kind !== "novel" && entry.recording
        ? entry.recording.seconds / 60
        : entry.length / next.pace;
    next.minutes += lasts;
    minutes += lasts;
  }
  return {
    books: books.filter((book) => book.entries.length > 0),
    minutes,
    bytes: await bytesToFetch(
      db,
      books.flatMap((book) => book.entries),
    ),
    cost: splitPrice(wallet, price) ?? { coins: 0, bonus: 0 },
    outOfCoins: outOfCoins && minutes < targetMinutes,
  };
}

/** Unlocks and downloads what the plan showed, or nothing. False when the wallet no longer covers it. */
export function packTrip(device: Device, trip: Trip): Promise<boolean> {
  return write(device, async () => {
    const wanted = trip.books.flatMap(({ book, toUnlock }) =>
      toUnlock.map((entry) => ({ bookId: book.id, entry })),
    );
    if (!(await queueUnlocks(device, wanted))) return false;
    for (const { book, entries } of trip.books)
      await addToDownload(
        device,
        book.id,
        entries.map(({ id }) => id),
        // The plan showed the size at this quality.
        book.kind === "novel" ? undefined : "normal",
      );
    return true;
  });
}
