import { isSameSpot, type Place, plainPlace } from "../../../protocol/place.ts";
import type { LocalPlace } from "../rows.ts";
import { createSignal, type Signal } from "../signal.ts";
import { keepPlaceNote, placeNotes } from "./place-note.ts";

/**
 * The one way from a screen to a book's place, for text, video and audio. It tells reading from
 * looking, and writes only the first. It needs no Dexie, so it works before the app has loaded.
 */

/** How the screen came to show something else: by going on, by a choice to read there, or for a look. */
export type Way = "reading" | "move" | "look";

/** Going on is measured in shares of what turns a look into a move. */
const LOOK_TO_MOVE = 0.99;
/** Less than this after a move is only passing through, and is not worth a step of the trail. */
const MOVE_TO_READ = 0.15;

export interface Cursor {
  bookId: string;
  /** Whether the screen shows something other than the place. */
  isLooking: Signal<boolean>;
  place(): Place | undefined;
  /** Takes in what Dexie holds. Another tab or device may have moved the place. */
  know(local: LocalPlace | undefined, account: Place | undefined): void;
  /**
   * A chapter is opened by its address. Returns the saved place if that lies in it. Otherwise
   * `start` is a move if the reader chose it, and a look if not. The account's place counts only
   * if another device has put it there since: this device's own may be chapters out of date.
   */
  open(start: Place, isFromElsewhere?: boolean): Place | undefined;
  /** `share` is how far the reader went on, below 0 for back. `isAtEnd` marks the chapter as read. */
  go(to: Place, way: Way, share?: number, isAtEnd?: boolean): void;
  /** The reader has gone past the chapter's end. */
  finish(end: Place): void;
  /** The screen shows this saved place, so reading goes on from it. */
  resume(place: Place): void;
}

let chosenId: string | undefined;

/** Makes this chapter's opening a move: the reader has picked it from a list, or unlocked it. */
export function chooseChapter(id: string | undefined): void {
  chosenId = id;
}

export function isChosen(id: string): boolean {
  return chosenId === id;
}

/** A finished chapter resumes at the next. */
function follows(next: Place, place: Place | undefined): boolean {
  return (
    place?.state === "finished" &&
    !place.aside &&
    place.number + 1 === next.number
  );
}

export function createCursor(bookId: string): Cursor {
  const isLooking = createSignal(false);
  let own: Place | undefined;
  let held: Place | undefined;
  let stamp = 0;
  /** The place that this screen last resumed or wrote. */
  let stood: Place | undefined;
  let goneOn = 0;

  function learn(other?: { place?: Place; stamp: number; isFirst?: boolean }) {
    if (!other || other.stamp <= stamp) return;
    stamp = other.stamp;
    if (other.isFirst) held ??= other.place;
    else own = other.place ?? own;
  }

  function place() {
    learn(placeNotes()[bookId]);
    const current = own ?? held;
    if (stood && current && !isSameSpot(stood, current)) look();
    return current;
  }

  function look() {
    [stood, goneOn] = [undefined, 0];
    isLooking.set(true);
  }

  function resume(saved: Place) {
    own = stood = plainPlace(saved);
    goneOn = 0;
    isLooking.set(false);
  }

  function write(to: Place, isMove: boolean, isAtEnd?: boolean) {
    const from = own ?? held;
    const isFirst = !from && to.state === "unread";
    stamp = Math.max(Date.now(), stamp + 1);
    keepPlaceNote({
      bookId,
      place: to,
      stamp,
      isFirst,
      left: from && isMove && !follows(to, from) ? [plainPlace(from)] : [],
      finished: isAtEnd && !to.aside ? [to.number] : [],
    });
    if (isFirst) held = to;
    else own = to;
    stood = to;
    isLooking.set(false);
  }

  function go(to: Place, way: Way, share = 0, isAtEnd = false) {
    const from = place();
    if (isChosen(to.chapterId)) way = "move";
    chooseChapter(undefined);
    if (from && way === "look") return look();
    if (way !== "reading") {
      if (from && isSameSpot(to, from)) return resume(from);
      goneOn = 0;
      return write({ ...to, state: "unread" }, true);
    }
    if (isLooking.get()) {
      goneOn = Math.max(0, goneOn + share);
      if (goneOn >= LOOK_TO_MOVE) write(to, true, isAtEnd);
      return;
    }
    goneOn += Math.abs(share);
    const isPassing = from?.state === "unread" && goneOn < MOVE_TO_READ;
    write(isPassing ? { ...to, state: "unread" } : to, false, isAtEnd);
  }

  return {
    bookId,
    isLooking,
    place,
    go,
    resume,
    know(local, account) {
      learn(local);
      held = account ?? held ?? local?.first;
      place();
    },
    open(start, isFromElsewhere) {
      const from = place();
      const other = isFromElsewhere && !placeNotes()[bookId] ? held : undefined;
      const saved = [from, other].find(
        (each) => each?.chapterId === start.chapterId,
      );
      if (saved) {
        chooseChapter(undefined);
        resume(saved);
        return saved;
      }
      const goesOn = follows(start, from) || follows(start, other);
      go(start, goesOn ? "move" : "look");
    },
    finish(end) {
      place();
      write({ ...end, state: "finished" }, isLooking.get(), true);
    },
  };
}
