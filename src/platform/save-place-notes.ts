import { clearPlaceNote, placeNotes } from "../data/library/place-note.ts";
import { recordPlace } from "../data/library/places.ts";
import { db, device } from "./device.ts";

/** Moves the places noted at each turn into Dexie and the outbox. */
export async function savePlaceNotes(): Promise<void> {
  for (const note of Object.values(placeNotes())) {
    const saved = await db.places.get(note.bookId);
    if (saved?.stamp !== note.stamp)
      await recordPlace(device, note.bookId, note.place, note.stamp);
    clearPlaceNote(note);
  }
}
