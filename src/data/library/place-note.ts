import type { HeldPlace, Place } from "../../../protocol/place.ts";
import type { PlaceNote } from "../preference-types.ts";
import { readPreference, writePreference } from "../preferences.ts";
import type { LocalPlace } from "../rows.ts";

const KEY = "placeNotes";

type Notes = Record<string, PlaceNote>;

export function placeNotes(): Notes {
  return readPreference(KEY) ?? {};
}

let lastStamp = 0;

export function notePlace(bookId: string, place: Place): PlaceNote {
  lastStamp = Math.max(Date.now(), lastStamp + 1);
  const note = { bookId, place, stamp: lastStamp };
  writePreference(KEY, { ...placeNotes(), [bookId]: note });
  return note;
}

/** Once Dexie has it. A later note stays. */
export function clearPlaceNote({ bookId, stamp }: PlaceNote): void {
  const { [bookId]: note, ...others } = placeNotes();
  if (note?.stamp !== stamp) return;
  if (Object.keys(others).length > 0) writePreference(KEY, others);
  else writePreference(KEY);
}

/** The saved place in a chapter: this device's own if it lies there, or else the account's. */
export function placeInChapter(
  chapter: { id: string; bookId: string },
  local: LocalPlace | undefined,
  account: HeldPlace | undefined,
): Place | HeldPlace | undefined {
  const note = placeNotes()[chapter.bookId];
  const own =
    note && note.stamp >= (local?.stamp ?? 0) ? note.place : local?.place;
  return [own, account].find((place) => place?.chapterId === chapter.id);
}
