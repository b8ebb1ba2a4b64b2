import { type Contents, placeTarget } from "../../../protocol/book.ts";
import { type Chapter, chapterLength } from "../../../protocol/chapter.ts";
import {
  compareSpots,
  isFurther,
  isSameSpot,
  type Place,
  type Spot,
} from "../../../protocol/place.ts";
import {
  createCursor,
  type Cursor,
  type Way,
  chooseChapter,
} from "../../data/library/cursor.ts";
import { findSpot, placeAt } from "../../data/library/find-place.ts";
import { writePreference, readPreference } from "../../data/preferences.ts";
import type { LocalPlace } from "../../data/rows.ts";
import { createSignal } from "../../data/signal.ts";
import type { Position } from "../../pager/types.ts";
import { readParams } from "./read-params.ts";
import {
  type NumberedChapter,
  numberOf,
  pager,
  showChapter,
  numberChapter,
  clearStage,
  leaveStage,
} from "./stage.ts";

/** Tells the book's cursor what the pager shows, and how it came there. */

const PAGES_TO_MOVE = 3;
/** A key or a tap scrolls a little less than a screen. */
const SCREENS_TO_MOVE = 2.5;

/** Where the screen is. It changes at each turn and jump. */
export const here = createSignal<Place | undefined>(undefined);
/** The place, while the screen shows something else. */
export const wayBack = createSignal<Place | undefined>(undefined);

let cursor: Cursor | undefined;
let contents: Contents | undefined;
let launchPath: string | undefined;

const [navigation] = performance.getEntriesByType(
  "navigation",
) as PerformanceNavigationTiming[];
let reloadedLook =
  navigation?.type === "navigate" ? undefined : readPreference("look");

export function cursorOf(bookId: string): Cursor {
  if (cursor?.bookId !== bookId) cursor = createCursor(bookId);
  return cursor;
}

function placeIn(chapter: Chapter, spot: Spot): Place {
  const number = numberOf(chapter);
  if (number > 0) return placeAt(chapter, { number }, spot);
  return contents?.back.some(({ id }) => id === chapter.id)
    ? placeAt(
        chapter,
        { number: contents.chapters.length, aside: "back" },
        spot,
      )
    : placeAt(chapter, { number: 1, aside: "front" }, spot);
}

export function isOnScreen(chapterId: string, spot: Spot): boolean {
  const page =
    pager.position()?.chapter.id === chapterId && pager.visibleSpan();
  return (
    !!page &&
    compareSpots(page.start, spot) <= 0 &&
    compareSpots(spot, page.end) < 0
  );
}

/** Keeps what outlives the page: a look's line for a reload, and the place's address for the icon. */
function publish(book: Cursor, shown: Place | undefined): void {
  const isLooking = book.isLooking.get();
  if (isLooking || wayBack.get())
    writePreference("look", isLooking ? shown : undefined);
  const path =
    shown && !isLooking && `/reading/${book.bookId}/${placeTarget(shown)}`;
  if (path && path !== launchPath)
    writePreference("launchPath", (launchPath = path));
  wayBack.set(isLooking || !shown ? book.place() : undefined);
  here.set(shown);
}

function pagesGoneOn({ chapter }: Position, from: Place, to: Place): number {
  const page = readParams.get().pageType === "scroll" && pager.visibleSpan();
  if (!page) return (isFurther(to, from) ? 1 : -1) / PAGES_TO_MOVE;
  if (from.chapterId !== to.chapterId) return 0;
  const index = ({ block, offset }: Spot) =>
    chapterLength(chapter.blocks.slice(0, block)) + offset;
  return (
    (index(to) - index(from)) /
    (index(page.end) - index(page.start) || Infinity) /
    SCREENS_TO_MOVE
  );
}

/** Reports what is on screen now. */
export function arrive(way: Way, position = pager.position()): void {
  if (!position) return;
  const { chapter, spot, progress } = position;
  const book = cursorOf(chapter.bookId);
  const [from, to] = [here.get(), placeIn(chapter, spot)];
  const isTurn = way === "reading" && from;
  if (isTurn && isSameSpot(to, from)) return;
  if (isTurn && from.chapterId !== to.chapterId && isFurther(to, from))
    book.finish(from);
  const share = isTurn ? pagesGoneOn(position, from, to) : 0;
  book.go(to, way, share, share > 0 && progress === 1);

  // A look that has come to the place's own page is over.
  const place = book.isLooking.get() && book.place();
  if (
    place &&
    place.chapterId === chapter.id &&
    isOnScreen(chapter.id, findSpot(chapter, place))
  )
    book.resume(place);
  publish(book, to);
}

/** The reader has tried to go on past the end of the chapter on screen. */
export function finishChapter(): void {
  const end = here.get();
  if (!cursor || !end) return;
  cursor.finish(end);
  publish(cursor, end);
}

/** Shows a chapter that the address names: at the place if that lies in it, and else at its start. */
export function openChapter(
  opening: NumberedChapter,
  local?: LocalPlace,
  account?: Place,
  isFromElsewhere?: boolean,
): void {
  const { chapter } = opening;
  const book = cursorOf(chapter.bookId);
  book.know(local, account);
  const look =
    reloadedLook?.chapterId === chapter.id ? reloadedLook : undefined;
  reloadedLook = undefined;
  if (look) {
    showChapter(opening, findSpot(chapter, look));
    return arrive("look");
  }
  numberChapter(opening);
  const start = placeIn(chapter, { block: 0, offset: 0 });
  const saved = book.open(start, isFromElsewhere);
  const spot = saved && findSpot(chapter, saved);
  showChapter(opening, spot ?? "start");
  writePreference("look");
  publish(book, spot ? placeIn(chapter, spot) : start);
}

/** Takes in what the app has read from Dexie. */
export function knowBook(
  bookId: string,
  known: { contents?: Contents; local?: LocalPlace; account?: Place },
): void {
  contents = known.contents;
  const book = cursorOf(bookId);
  book.know(known.local, known.account);
  publish(book, here.get());
}

/** No text is on screen: the chapter is locked, or has yet to come. */
export function showNoText(): void {
  clearStage();
  if (cursor) publish(cursor, undefined);
}

export function closeBook(): void {
  leaveStage();
  cursor = contents = launchPath = undefined;
  chooseChapter(undefined);
  here.set(undefined);
  wayBack.set(undefined);
  writePreference("look");
}

pager.on("move", (position) => arrive("reading", position));
pager.on("edge", (direction) => direction > 0 && finishChapter());
