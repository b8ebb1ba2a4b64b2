import { clearPlaceNote, placeNotes } from "../data/library/place-note.ts";
import { recordPlace } from "../data/library/places.ts";
import { pendingEntries } from "../data/sync/outbox.ts";
import { syncNow } from "./background.ts";
import { db, device } from "./device.ts";

/** Moves the places noted at each turn into Dexie and the outbox. */
export async function savePlaceNotes(): Promise<void> {
  for (const note of Object.values(placeNotes())) {
    await recordPlace(device, note.bookId, note.place, note);
    clearPlaceNote(note);
  }
}

/** The reader has stopped, and may go on from another device. */
export async function sendPlaces(): Promise<void> {
  await savePlaceNotes();
  if ((await pendingEntries(db)).length > 0) syncNow();
}
