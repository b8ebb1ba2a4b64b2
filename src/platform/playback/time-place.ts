import type { ContentsEntry } from "../../../protocol/book.ts";
import type { Place } from "../../../protocol/place.ts";
import { notePlace, placeInChapter } from "../../data/library/place-note.ts";
import { answerOffer } from "../../data/library/places.ts";
import { libraryItem } from "../../data/library/view.ts";
import { attempt } from "../attempt.ts";
import { db, device } from "../device.ts";
import { savePlaceNotes } from "../save-place-notes.ts";

/** The place is safe in its note each second, so the server can hear of it less often. */
const SAVE_EVERY_MS = 15_000;
/** A write holds up every read of the database, so it waits until a new episode has started. */
const SAVE_AFTER_MS = 1000;
const CLOSING_SECONDS = 2;

/** In a recording, a place's offset is in seconds. */
export function placeAtTime(
  { id, number }: ContentsEntry,
  seconds: number,
): Place {
  return {
    chapterId: id,
    number,
    block: 0,
    offset: Math.floor(seconds),
    quote: "",
  };
}

/** One that was played to its end starts again. */
export async function resumeTime(
  bookId: string,
  { id, recording }: ContentsEntry,
): Promise<number> {
  const [local, { place: held, placeIsFromElsewhere }] = await Promise.all([
    db.places.get(bookId),
    libraryItem(db, bookId),
  ]);
  const place = placeInChapter({ id, bookId }, local, held);
  if (held && place === held && placeIsFromElsewhere)
    attempt(answerOffer(device, bookId, held));
  return place && place.offset < (recording?.seconds ?? 0) - CLOSING_SECONDS
    ? place.offset
    : 0;
}

export function keepTimePlace(
  media: HTMLMediaElement,
  bookId: string,
  entry: ContentsEntry,
  signal: AbortSignal,
): void {
  let noted: number | undefined;
  const save = () => attempt(savePlaceNotes());
  const saveSoon = () => void setTimeout(save, SAVE_AFTER_MS);
  function note() {
    const place = placeAtTime(entry, media.currentTime);
    // An element that is changing its source reports the time 0.
    if (media.readyState === media.HAVE_NOTHING || place.offset === noted)
      return;
    noted = place.offset;
    notePlace(bookId, place);
  }
  const timer = setInterval(save, SAVE_EVERY_MS);
  media.addEventListener("timeupdate", note, { signal });
  for (const type of ["playing", "pause", "seeked"])
    media.addEventListener(
      type,
      () => {
        note();
        saveSoon();
      },
      { signal },
    );
  document.addEventListener("visibilitychange", save, { signal });
  signal.addEventListener("abort", () => clearInterval(timer));
  signal.addEventListener("abort", saveSoon);
}
