import {
  allEntries,
  type Book,
  type Contents,
  type ContentsUpdate,
} from "../../../protocol/book.ts";
import { fromWireBook } from "../../../protocol/catalogue.ts";
import { contentsUrl } from "../../../protocol/content-urls.ts";
import type { Database } from "../database.ts";
import type { Device } from "../device.ts";
import { callApi } from "../network/api.ts";
import { fetchJson } from "../network/content.ts";
import { writeCopy } from "../write.ts";

export async function booksById(db: Database, ids: string[]): Promise<Book[]> {
  return (await db.books.bulkGet(ids)).filter((book) => book !== undefined);
}

/** Corrected chapters that are part of a download are fetched again. */
async function restartStaleDownload(
  db: Database,
  contents: Contents,
): Promise<void> {
  const { bookId } = contents;
  const revisions = new Map(
    allEntries(contents).map(({ id, revision }) => [id, revision]),
  );
  const saved = await db.saved.where({ bookId }).toArray();
  if (
    saved.some((row) => row.pinned && revisions.get(row.id) !== row.revision)
  ) {
    await db.downloads
      .where({ bookId })
      .filter(({ state }) => state === "done")
      .modify({ state: "running" });
  }
}

/** The list that is being replaced is the last to name the files of a recording whose row does not. */
async function noteSavedRecordings(
  db: Database,
  replaced?: Contents,
): Promise<void> {
  if (!replaced?.chapters.some(({ recording }) => recording)) return;
  const entries = new Map(replaced.chapters.map((entry) => [entry.id, entry]));
  await db.saved.where({ bookId: replaced.bookId }).modify((row) => {
    const entry = entries.get(row.id);
    if (row.pinned && entry?.revision === row.revision)
      row.recording ??= entry.recording;
  });
}

export async function refreshContents(
  device: Device,
  book: Book,
): Promise<void> {
  const isCurrent = await device.db.contents
    .where({ bookId: book.id, revision: book.revision })
    .count();
  if (isCurrent) return;
  const held = await device.db.contents.get(book.id);
  const { kept = 0, ...update } = await fetchJson<ContentsUpdate>(
    device,
    contentsUrl(book.id, book.revision, held?.checkpoints),
  );
  const contents = {
    ...update,
    chapters: (held?.chapters.slice(0, kept) ?? []).concat(update.chapters),
  };
  await writeCopy(device, async (db) => {
    await db.contents.put(contents);
    await noteSavedRecordings(db, held);
    await restartStaleDownload(db, contents);
  });
}

/** Brings a book and its chapter list up to date. */
export async function refreshBook(
  device: Device,
  bookId: string,
): Promise<void> {
  const book = fromWireBook(
    (await callApi(device, "bookInfo", { bookId })).book,
  );
  await writeCopy(device, (db) => db.books.put(book));
  await refreshContents(device, book);
}
