import type { Book } from "../../../protocol/book.ts";
import { fromWireBook } from "../../../protocol/catalogue.ts";
import { rankBooks } from "../../../protocol/search.ts";
import type { Database } from "../database.ts";
import type { Device } from "../device.ts";
import { callApi } from "../network/api.ts";
import { write, writeCopy } from "../write.ts";

const SEARCH_HISTORY_LIMIT = 20;

/** Searches every book that the device knows, which includes all that the store has found for it. */
export async function searchKnownBooks(
  db: Database,
  query: string,
): Promise<Book[]> {
  return rankBooks(await db.books.toArray(), query);
}

export async function fetchMatches(
  device: Device,
  query: string,
): Promise<void> {
  const { list } = await callApi(device, "search", { query });
  await writeCopy(device, (db) => db.books.bulkPut(list.map(fromWireBook)));
}

/** Newest first. */
export async function recentSearches(db: Database): Promise<string[]> {
  return db.searchHistory.orderBy("time").reverse().primaryKeys();
}

export function rememberSearch(device: Device, query: string): Promise<void> {
  return write(device, async (db) => {
    await db.searchHistory.put({ query, time: device.now() });
    await db.searchHistory.bulkDelete(
      (await recentSearches(db)).slice(SEARCH_HISTORY_LIMIT),
    );
  });
}

/** Returns the Undo. */
export async function clearSearchHistory(
  device: Device,
): Promise<() => Promise<unknown>> {
  const rows = await device.db.searchHistory.toArray();
  await write(device, (db) => db.searchHistory.clear());
  return () => write(device, (db) => db.searchHistory.bulkPut(rows));
}
