import { type PlaceWrite, trailOf } from "../../../protocol/trail.ts";
import type { PlaceNote } from "../preference-types.ts";
import { readPreference, writePreference } from "../preferences.ts";

const KEY = "placeNotes";

export function placeNotes(): Record<string, PlaceNote> {
  return readPreference(KEY) ?? {};
}

type Passed = Pick<PlaceWrite, "left" | "finished">;

/** A write that replaces another takes over what that one left and finished. */
export function carryOver(
  later: Passed,
  earlier: Passed = {},
): Required<Passed> {
  return {
    left: trailOf([...(later.left ?? []), ...(earlier.left ?? [])]),
    finished: [
      ...new Set([...(earlier.finished ?? []), ...(later.finished ?? [])]),
    ],
  };
}

export function keepPlaceNote(note: PlaceNote): void {
  const notes = placeNotes();
  notes[note.bookId] = { ...note, ...carryOver(note, notes[note.bookId]) };
  writePreference(KEY, notes);
}

/** Once Dexie has it. A later note stays. */
export function clearPlaceNote({ bookId, stamp }: PlaceNote): void {
  const { [bookId]: note, ...others } = placeNotes();
  if (note?.stamp !== stamp) return;
  if (Object.keys(others).length > 0) writePreference(KEY, others);
  else writePreference(KEY);
}
