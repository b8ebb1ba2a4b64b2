import type { Refusal } from "../../../protocol/commands.ts";
import type { libraryCommands } from "../../../protocol/library.ts";
import { type HeldPlace, placeWins } from "../../../protocol/place.ts";
import { findBook } from "../../catalogue/books.ts";
import { type ChapterRow, findChapter } from "../../catalogue/chapters.ts";
import type { Tables } from "../../core/db/schema.ts";
import { queueJob } from "../../core/jobs/queue.ts";
import type { AccountChange } from "../accounts/change-account.ts";
import type { CommandHandlers, EntryOrigin } from "../sync/command-handler.ts";
import { findLibraryRow, heldPlace, updateLibraryRow } from "./rows.ts";

/** A book's new readers are counted together, this long after the first of them. */
const RECOUNT_AFTER_MS = 10_000;

async function setFields(
  change: AccountChange,
  bookId: string,
  fields: Partial<Tables["library"]>,
): Promise<Refusal | undefined> {
  if (!(await findBook(change.db, bookId))) return "not-found";
  await updateLibraryRow(change, bookId, fields);
  return undefined;
}

async function storyChapter(
  { db }: AccountChange,
  ref: { bookId: string; chapterId: string },
): Promise<ChapterRow | undefined> {
  const chapter = await findChapter(db, ref.chapterId);
  return chapter?.book_id === ref.bookId && chapter.matter === "story"
    ? chapter
    : undefined;
}

/** A batch arrives in one instant. Its lists keep the order in which the reader acted. */
function arrivalTime({ now }: AccountChange, origin: EntryOrigin): number {
  return now + origin.indexInBatch;
}

export const libraryHandlers: CommandHandlers<keyof typeof libraryCommands> = {
  shelve: (change, { bookId, onShelf }, origin) =>
    setFields(change, bookId, {
      shelved_at: onShelf ? arrivalTime(change, origin) : null,
    }),

  forget: (change, { bookId }) => setFields(change, bookId, { read_at: null }),

  noteDownload: (change, { bookId, downloaded }) =>
    setFields(change, bookId, { downloaded: downloaded ? 1 : 0 }),

  setAutoUnlock: (change, { bookId, maxPrice }) =>
    setFields(change, bookId, { auto_unlock_price: maxPrice }),

  async open(change, payload, origin) {
    if (!(await storyChapter(change, payload))) return "not-found";
    const fields = {
      opened_chapter_id: payload.chapterId,
      read_at: arrivalTime(change, origin),
    };
    const { bookId } = payload;
    const isNewReader = !(await findLibraryRow(change, bookId))
      ?.opened_chapter_id;
    await updateLibraryRow(change, bookId, fields);
    if (isNewReader)
      await queueJob(
        change,
        "count-readers",
        { bookId },
        { key: bookId, runAt: change.now + RECOUNT_AFTER_MS },
      );
    return undefined;
  },

  async place(change, { bookId, ...proposed }, origin) {
    const chapter = await storyChapter(change, { bookId, ...proposed });
    if (!chapter) return "not-found";
    await change.services.wiring.money.pageTurned(change);
    const place = { ...proposed, number: chapter.position };
    // Losing to another device's place is no refusal: the reader is offered that place instead.
    if (
      !placeWins(place, origin, heldPlace(await findLibraryRow(change, bookId)))
    )
      return undefined;

    const { deviceId, seq } = origin;
    const held: HeldPlace = {
      ...place,
      deviceId,
      seq,
      version: change.stamp().version,
    };
    await updateLibraryRow(change, bookId, {
      place: JSON.stringify(held),
      read_at: arrivalTime(change, origin),
    });
    return undefined;
  },
};
