import type { Table } from "dexie";
import { applyPlace, type BookProgress } from "../../../protocol/trail.ts";
import { type Database, readMeta } from "../database.ts";
import type { PendingEntry } from "../rows.ts";
import { pendingEntries } from "../sync/outbox.ts";

/** One book as the reader should see it: the server's state, with pending entries on top. */
export interface LibraryItem extends BookProgress {
  bookId: string;
  shelvedAt?: number;
  readAt?: number;
  openedNumber?: number;
  placeIsFromElsewhere: boolean;
  downloaded: boolean;
  autoUnlockPrice: number;
}

function emptyItem(bookId: string): LibraryItem {
  return {
    bookId,
    placeIsFromElsewhere: false,
    downloaded: false,
    autoUnlockPrice: 0,
  };
}

function replay(
  item: LibraryItem,
  entry: PendingEntry,
  deviceId: string,
): void {
  switch (entry.kind) {
    case "shelve":
      item.shelvedAt = entry.payload.onShelf
        ? (entry.payload.at ?? entry.madeAt)
        : undefined;
      break;
    case "open":
      item.readAt = entry.madeAt;
      item.openedNumber = entry.payload.number;
      break;
    case "place":
      Object.assign(
        item,
        applyPlace(
          item,
          entry.payload,
          { ...entry, deviceId },
          entry.seenVersion,
        ),
      );
      item.readAt = entry.madeAt;
      break;
    case "forget":
      item.readAt = undefined;
      break;
    case "remember":
      item.readAt ??= entry.payload.readAt;
      break;
    case "noteDownload":
      item.downloaded = entry.payload.downloaded;
      break;
    case "setAutoUnlock":
      item.autoUnlockPrice = entry.payload.maxPrice;
      break;
    default:
  }
}

/** The books that pending entries name. */
export function pendingBookIds(entries: PendingEntry[]): string[] {
  return entries.flatMap(({ payload }) =>
    "bookId" in payload ? payload.bookId : [],
  );
}

async function readItems(
  db: Database,
  only?: string[],
): Promise<LibraryItem[]> {
  const items = new Map<string, LibraryItem>();
  function item(bookId: string): LibraryItem {
    if (!items.has(bookId)) items.set(bookId, emptyItem(bookId));
    return items.get(bookId) as LibraryItem;
  }
  const rows = async <Row>(table: Table<Row, string>) =>
    only
      ? (await table.bulkGet(only)).filter((row) => row !== undefined)
      : table.toArray();

  for (const { id, time } of await rows(db.shelf)) item(id).shelvedAt = time;
  for (const row of await rows(db.readHistory)) {
    const {
      id,
      time: readAt,
      lastTarget: openedNumber,
      place,
      trail,
      read,
    } = row;
    Object.assign(item(id), { readAt, openedNumber, place, trail, read });
  }
  for (const { id, ...options } of await rows(db.bookOptions))
    Object.assign(item(id), options);

  const deviceId = (await readMeta(db, "deviceId")) ?? "";
  const wanted = only && new Set(only);
  for (const entry of await pendingEntries(db))
    for (const bookId of pendingBookIds([entry]))
      if (!wanted || wanted.has(bookId)) replay(item(bookId), entry, deviceId);
  for (const each of items.values())
    each.placeIsFromElsewhere =
      !!each.place && each.place.deviceId !== deviceId;
  return [...items.values()];
}

/** In one transaction, or a sync in between would show an entry neither pending nor done. */
export function inLibrary<Result>(
  db: Database,
  read: () => Promise<Result>,
): Promise<Result> {
  const tables = [db.shelf, db.readHistory, db.bookOptions, db.outbox, db.meta];
  return db.transaction("r", tables, async () => await read());
}

/** Of these books, or of all. */
export function libraryItems(
  db: Database,
  only?: string[],
): Promise<LibraryItem[]> {
  return inLibrary(db, () => readItems(db, only));
}

export async function libraryItem(
  db: Database,
  bookId: string,
): Promise<LibraryItem> {
  const [item] = await libraryItems(db, [bookId]);
  return item ?? emptyItem(bookId);
}
