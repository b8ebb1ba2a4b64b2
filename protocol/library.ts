import * as v from "valibot";
import { count, id, text, time } from "./fields.ts";
import { QUOTE_LENGTH } from "./place.ts";
import { TRAIL_LENGTH } from "./trail.ts";

/** For one write. */
export const FINISHED_LIMIT = 5000;

const placeFields = {
  chapterId: id,
  number: count,
  block: count,
  offset: count,
  quote: text(QUOTE_LENGTH),
  aside: v.optional(v.picklist(["front", "back"])),
  state: v.optional(v.picklist(["unread", "finished"])),
};

export const libraryCommands = {
  /** `at` puts a book back as it stood before it was removed. */
  shelve: v.object({ bookId: id, onShelf: v.boolean(), at: v.optional(time) }),
  /** Puts the book in the history and aims the loans. It never moves a place. */
  open: v.object({ bookId: id, chapterId: id, number: count }),
  place: v.object({
    bookId: id,
    ...placeFields,
    left: v.optional(
      v.pipe(v.array(v.object(placeFields)), v.maxLength(TRAIL_LENGTH)),
    ),
    finished: v.optional(v.pipe(v.array(count), v.maxLength(FINISHED_LIMIT))),
  }),
  /** Takes the book out of the history, unless another device has read it since. Its place is kept. */
  forget: v.object({ bookId: id }),
  /** Undoes `forget`. */
  remember: v.object({ bookId: id, readAt: time }),
  /** Remembered so that a device whose storage was evicted can offer to fetch it again. */
  noteDownload: v.object({ bookId: id, downloaded: v.boolean() }),
  setAutoUnlock: v.object({
    bookId: id,
    /** The highest price agreed to for one chapter. 0 turns it off. */
    maxPrice: count,
  }),
};

/** All that an account holds about one book. */
export const libraryRow = v.object({
  bookId: v.string(),
  shelvedAt: v.optional(v.number()),
  readAt: v.optional(v.number()),
  openedNumber: v.optional(v.number()),
  place: v.optional(
    v.object({
      ...placeFields,
      version: v.number(),
      deviceId: v.string(),
      seq: v.number(),
    }),
  ),
  /** These two are left out of a row while they have not changed. */
  trail: v.optional(
    v.array(v.object({ ...placeFields, behind: v.optional(v.string()) })),
  ),
  read: v.optional(v.array(v.tuple([v.number(), v.number()]))),
  downloaded: v.boolean(),
  autoUnlockPrice: v.number(),
});

export type LibraryRow = v.InferOutput<typeof libraryRow>;
