import { useEffect } from "react";
import type { ContentsEntry } from "../../../protocol/book.ts";
import { noteOpened } from "../../data/library/commands.ts";
import { readPreference, writePreference } from "../../data/preferences.ts";
import { logActivity } from "../../data/logs/logs.ts";
import { attempt } from "../../platform/attempt.ts";
import { device } from "../../platform/device.ts";
import { savePlaceNotes } from "../../platform/save-place-notes.ts";
import { keepLeftPage } from "./left-page.ts";
import { watchPace } from "./pace.ts";
import { lastMove } from "./stage.ts";

/** The place is already safe in its note, so Dexie can wait until the page has stopped moving. */
const SAVE_AFTER_MS = 1000;

function keepPlaces(): () => void {
  let timer: number | undefined;
  const save = () => {
    clearTimeout(timer);
    attempt(savePlaceNotes());
  };
  const stop = lastMove.subscribe(() => {
    clearTimeout(timer);
    timer = window.setTimeout(save, SAVE_AFTER_MS);
  });
  save();
  document.addEventListener("visibilitychange", save);
  return () => {
    stop();
    document.removeEventListener("visibilitychange", save);
    save();
  };
}

/** Writes down what the reader does: the place, the history and the pace. */
export function useRecordKeeping(
  bookId: string,
  entry: ContentsEntry | undefined,
): void {
  useEffect(keepPlaces, []);
  useEffect(watchPace, []);
  useEffect(keepLeftPage, []);

  const { id, number } = entry ?? {};
  useEffect(() => {
    if (!id || !number) return;
    writePreference("comeInReading", true);
    if (readPreference("lastChapter") !== id)
      writePreference(
        "novelReadTimes",
        (readPreference("novelReadTimes") ?? 0) + 1,
      );
    writePreference("lastChapter", id);
    attempt(noteOpened(device, bookId, { id, number }));
    logActivity(device, "read", bookId, String(number)).catch(() => {});
  }, [bookId, id, number]);
}
