import type { Contents, ContentsEntry } from "../../../protocol/book.ts";
import { type Chapter, imageFiles } from "../../../protocol/chapter.ts";
import { chapterUrl, imageUrl } from "../../../protocol/content-urls.ts";
import { fetchFile } from "../catalogue/library-copies.ts";
import type { Device } from "../device.ts";
import { fetchJson } from "../network/content.ts";
import type { FileRow } from "../rows.ts";
import { currentAccountId } from "../sync/outbox.ts";
import { writeCopy } from "../write.ts";
import { storeChapters } from "./store.ts";

const CHAPTERS_AHEAD = 5;

/** The chapter's images that the device does not hold yet. */
export async function fetchImages(
  device: Device,
  chapter: Chapter,
): Promise<FileRow[]> {
  const files: FileRow[] = [];
  for (const url of imageFiles(chapter.blocks).map((file) =>
    imageUrl(chapter.id, file),
  )) {
    if ((await device.db.files.where({ url }).count()) > 0) continue;
    const bytes = await fetchFile(device, url);
    if (bytes) files.push({ url, ownerId: chapter.id, bytes });
  }
  return files;
}

/** The text is stored first, so that it can be read while its images come. */
export async function keepChapter(
  device: Device,
  entry: ContentsEntry,
  chapter: Chapter,
  accountId: string,
): Promise<void> {
  const store = (files: FileRow[]) =>
    writeCopy(device, (db) =>
      storeChapters(db, [{ entry, chapter, files }], {
        accountId,
        now: device.now(),
      }),
    );
  await store([]);
  const files = await fetchImages(device, chapter);
  if (files.length > 0) await store(files);
}

function fetchChapterText(
  device: Device,
  entry: ContentsEntry,
): Promise<Chapter> {
  return fetchJson<Chapter>(device, chapterUrl(entry.id, entry.revision));
}

/** Does nothing for a chapter that is here already, or that the server would not give. */
export async function fetchChapter(
  device: Device,
  entry: ContentsEntry,
): Promise<void> {
  const { db } = device;
  if ((await db.saved.get(entry.id))?.revision === entry.revision) return;
  if (entry.price > 0 && !(await db.unlocks.get(entry.id))) return;
  const accountId = await currentAccountId(db);
  await keepChapter(
    device,
    entry,
    await fetchChapterText(device, entry),
    accountId,
  );
}

/** The next chapters, nearest first, and then the one before. */
export function entriesAround(
  { chapters }: Contents,
  { number }: ContentsEntry,
): ContentsEntry[] {
  return [
    ...chapters.slice(number, number + CHAPTERS_AHEAD),
    ...chapters.slice(Math.max(0, number - 2), Math.max(0, number - 1)),
  ];
}
