import type { ContentsEntry } from "../../../protocol/book.ts";
import type { Device } from "../device.ts";
import { readPreference, writePreference } from "../preferences.ts";
import { enqueue, pendingEntries, send } from "../sync/outbox.ts";
import { write } from "../write.ts";
import { libraryItems } from "./view.ts";

export function setOnShelf(
  device: Device,
  bookId: string,
  onShelf: boolean,
): Promise<void> {
  return send(device, { kind: "shelve", payload: { bookId, onShelf } });
}

export function forgetBook(device: Device, bookId: string): Promise<void> {
  if (readPreference("launchPath")?.includes(bookId))
    writePreference("launchPath");
  return send(device, { kind: "forget", payload: { bookId } });
}

/** Returns the Undo, which puts each book back where it stood. */
export async function removeFromShelf(
  device: Device,
  bookIds: string[],
): Promise<() => Promise<void>> {
  const items = await libraryItems(device.db, bookIds);
  const shelveAll = (onShelf: boolean) =>
    write(device, async () => {
      for (const { bookId, shelvedAt } of items)
        await enqueue(device, {
          kind: "shelve",
          payload: { bookId, onShelf, ...(onShelf && { at: shelvedAt }) },
        });
    });
  await shelveAll(false);
  return () => shelveAll(true);
}

export function rememberBook(
  device: Device,
  bookId: string,
  readAt: number,
): Promise<void> {
  return send(device, { kind: "remember", payload: { bookId, readAt } });
}

/** Only the last chapter opened matters, so this replaces an earlier `open` that nothing builds on. */
export function noteOpened(
  device: Device,
  bookId: string,
  { id, number }: Pick<ContentsEntry, "id" | "number">,
): Promise<void> {
  return write(device, async (db) => {
    const earlier = (await pendingEntries(db)).filter(
      (entry) => entry.kind === "open" && entry.payload.bookId === bookId,
    );
    await db.outbox.bulkDelete(earlier.map(({ seq }) => seq));
    await enqueue(device, {
      kind: "open",
      payload: { bookId, chapterId: id, number },
    });
  });
}
