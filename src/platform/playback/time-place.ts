import type { ContentsEntry } from "../../../protocol/book.ts";
import type { Place } from "../../../protocol/place.ts";
import type { Episode } from "../../data/episodes/view.ts";
import {
  createCursor,
  type Cursor,
  isChosen,
} from "../../data/library/cursor.ts";
import { takeOffer } from "../../data/library/places.ts";
import { libraryItem } from "../../data/library/view.ts";
import { readPreference, writePreference } from "../../data/preferences.ts";
import { attempt } from "../attempt.ts";
import { db, device } from "../device.ts";
import { savePlaceNotes, sendPlaces } from "../save-place-notes.ts";

/** The place is safe in its note each second, so the server can hear of it less often. */
const SAVE_EVERY_MS = 15_000;
/** A write holds up every read of the database, so it waits until a new episode has started. */
const SAVE_AFTER_MS = 1000;
/** Playing on for this long turns a look into a move, and a seek further than this is one. */
const SECONDS_TO_MOVE = 30;
const POSITIONS_KEPT = 200;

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

/** The cursor of the book that is playing. Only one plays at a time. */
let playing: Cursor | undefined;

export function playingCursor(bookId: string): Cursor {
  if (playing?.bookId !== bookId) playing = createCursor(bookId);
  return playing;
}

/** With no time, the recording starts again from its beginning. */
function keepPosition(id: string, seconds?: number): void {
  const { [id]: _earlier, ...others } = readPreference("positions") ?? {};
  const kept = Object.fromEntries(
    Object.entries(others).slice(1 - POSITIONS_KEPT),
  );
  writePreference("positions", seconds ? { ...kept, [id]: seconds } : kept);
}

/** Where a recording starts: at the place if that lies in it, or else where it was left. */
export async function openRecording(
  { book, entry }: Episode,
  signal: AbortSignal,
): Promise<number> {
  const left = readPreference("positions")?.[entry.id] ?? 0;
  // A novel's place lies in its text.
  if (book.kind === "novel") return left;
  const [local, { place: held, placeIsFromElsewhere }] = await Promise.all([
    db.places.get(book.id),
    libraryItem(db, book.id),
  ]);
  if (signal.aborted) return 0;
  const cursor = playingCursor(book.id);
  const way = isChosen(entry.id) ? "move" : "look";
  cursor.know(local, held);
  const saved = cursor.open(placeAtTime(entry, left), placeIsFromElsewhere);
  if (!cursor.isLooking.get()) writePreference("launchPath");
  if (held && saved === held && placeIsFromElsewhere)
    attempt(takeOffer(device, book.id, held));
  if (saved?.state !== "finished") return saved?.offset ?? left;
  cursor.go(placeAtTime(entry, 0), way);
  return 0;
}

export function keepTimePlace(
  media: HTMLMediaElement,
  { book, entry }: Episode,
  start: number,
  signal: AbortSignal,
): void {
  const cursor = book.kind === "novel" ? undefined : playingCursor(book.id);
  let [noted, playedTo, hasSought] = [Math.floor(start), start, false];
  const save = () => attempt(savePlaceNotes());
  const send = () => attempt(sendPlaces());

  function note() {
    const time = media.currentTime;
    const place = placeAtTime(entry, time);
    const wasSought = hasSought;
    hasSought = media.seeking;
    // An element that is changing its source reports the time 0.
    if (
      media.readyState === media.HAVE_NOTHING ||
      media.ended ||
      place.offset === noted
    )
      return;
    const played =
      wasSought || hasSought ? 0 : Math.max(0, place.offset - noted);
    noted = place.offset;
    keepPosition(entry.id, noted);
    if (played) playedTo = time;
    const isJump =
      Math.abs(time - playedTo) > SECONDS_TO_MOVE && !cursor?.isLooking.get();
    cursor?.go(place, isJump ? "move" : "reading", played / SECONDS_TO_MOVE);
  }
  function finish() {
    keepPosition(entry.id);
    cursor?.finish(placeAtTime(entry, media.currentTime));
    save();
  }
  const timer = setInterval(save, SAVE_EVERY_MS);
  const soon = (work: () => void) => () => void setTimeout(work, SAVE_AFTER_MS);
  media.addEventListener("seeking", () => (hasSought = true), { signal });
  media.addEventListener("timeupdate", note, { signal });
  // Before whatever goes on to the next.
  media.addEventListener("ended", finish, { signal, capture: true });
  media.addEventListener("playing", soon(save), { signal });
  media.addEventListener("seeked", soon(save), { signal });
  media.addEventListener("pause", () => media.ended || send(), { signal });
  document.addEventListener("visibilitychange", send, { signal });
  signal.addEventListener("abort", () => clearInterval(timer));
  signal.addEventListener("abort", soon(save));
}

export function stopPlaying(bookId: string): void {
  if (playing?.bookId === bookId) playing = undefined;
  attempt(sendPlaces());
}
