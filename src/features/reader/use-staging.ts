import { useNavigate } from "@tanstack/react-router";
import { useEffect, useEffectEvent, useRef } from "react";
import { type ContentsEntry, readingTarget } from "../../../protocol/book.ts";
import type { Chapter } from "../../../protocol/chapter.ts";
import type { Place } from "../../../protocol/place.ts";
import { type ChapterAccess, savedChapter } from "../../data/chapters/read.ts";
import { findSpot } from "../../data/library/find-place.ts";
import { placeInChapter } from "../../data/library/place-note.ts";
import { libraryItem } from "../../data/library/view.ts";
import { db } from "../../platform/device.ts";
import { afterPaint } from "../../ui/after-paint.ts";
import { addReadingFont } from "./reading-font.ts";
import {
  type Arrival,
  clearStage,
  noteMove,
  numberOf,
  pager,
  showChapter,
  shownChapter,
} from "./stage.ts";

type ChapterRef = Pick<ContentsEntry, "id" | "number"> & {
  /** Its text, if that has been read ahead. */
  saved?: Chapter;
};
type Landing = "start" | "end" | Omit<Place, "chapterId" | "number">;

/** The reader's own jump. */
export type GoTo = (chapter: ChapterRef, landing?: Landing) => void;

function arrival(chapter: Chapter, landing: Landing): Arrival {
  return typeof landing === "string" ? landing : findSpot(chapter, landing);
}

async function savedLanding(chapter: Chapter): Promise<Landing> {
  const [local, { place: held }] = await Promise.all([
    db.places.get(chapter.bookId),
    libraryItem(db, chapter.bookId),
  ]);
  return placeInChapter(chapter, local, held) ?? "start";
}

/** Keeps the pager and the address on the same chapter, whichever of them moves first. */
export function useStaging(
  bookId: string,
  target: string,
  access: ChapterAccess | undefined,
): GoTo {
  const navigate = useNavigate();
  const jump = useRef<{ id: string; landing: Landing }>(undefined);
  /** The pager has flowed into this chapter, and the address is catching up. */
  const flowedTo = useRef<string>(undefined);

  const open = (chapter: ChapterRef) =>
    void navigate({
      to: "/reading/$bookId/$target",
      params: { bookId, target: readingTarget(chapter) },
      replace: true,
    });

  function follow(chapter: Chapter) {
    const reached = { id: chapter.id, number: numberOf(chapter) };
    const isAddressed = flowedTo.current
      ? flowedTo.current === chapter.id
      : readingTarget(reached) === target;
    if (isAddressed || jump.current) return;
    flowedTo.current = chapter.id;
    void afterPaint().then(
      () => flowedTo.current === chapter.id && shownChapter() && open(reached),
    );
  }
  const onMove = useEffectEvent(follow);
  useEffect(() => pager.on("move", ({ chapter }) => onMove(chapter)), []);

  useEffect(() => {
    if (!access) return;
    const { id, number } = access.entry;
    if (flowedTo.current && flowedTo.current !== id) return;
    flowedTo.current = undefined;
    const shown = shownChapter();
    if (access.state !== "ready") {
      // A free chapter that came with the page is on screen before it is in Dexie.
      if (shown?.id !== id || access.state !== "absent") clearStage();
      return;
    }

    const { chapter } = access;
    if (shown?.id !== id) void addReadingFont();
    if (jump.current?.id === id) {
      const { landing } = jump.current;
      jump.current = undefined;
      showChapter({ chapter, number }, arrival(chapter, landing));
      return noteMove();
    }
    if (shown?.id === id && shown.revision === chapter.revision) return;
    jump.current = undefined;
    let isWanted = true;
    void savedLanding(chapter).then(
      (landing) =>
        isWanted && showChapter({ chapter, number }, arrival(chapter, landing)),
    );
    return () => {
      isWanted = false;
    };
  }, [access]);

  async function jumpTo(wanted: ChapterRef, landing: Landing) {
    const asked = (jump.current = { id: wanted.id, landing });
    const chapter =
      wanted.saved ??
      (await savedChapter(db, wanted.id).catch(() => undefined));
    if (jump.current !== asked) return;
    // A saved chapter shows before the address changes. Any other has to be looked up or fetched.
    if (!chapter) {
      flowedTo.current = undefined;
      return open(wanted);
    }
    jump.current = undefined;
    void addReadingFont();
    showChapter({ chapter, number: wanted.number }, arrival(chapter, landing));
    noteMove();
    follow(chapter);
  }

  return (wanted, landing = "start") => {
    const chapter = shownChapter();
    if (chapter?.id !== wanted.id) return void jumpTo(wanted, landing);
    const at = arrival(chapter, landing);
    const edge = { block: at === "end" ? Infinity : 0, offset: 0 };
    pager.goTo(typeof at === "string" ? edge : at);
  };
}
