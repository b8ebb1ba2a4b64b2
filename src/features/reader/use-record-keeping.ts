import { useLiveQuery } from "dexie-react-hooks";
import { useEffect } from "react";
import type { ContentsEntry, Contents } from "../../../protocol/book.ts";
import { noteOpened } from "../../data/library/commands.ts";
import { libraryItem } from "../../data/library/view.ts";
import { readPreference, writePreference } from "../../data/preferences.ts";
import { logActivity } from "../../data/logs/logs.ts";
import { attempt } from "../../platform/attempt.ts";
import { device, db } from "../../platform/device.ts";
import { savePlaceNotes, sendPlaces } from "../../platform/save-place-notes.ts";
import { watchPace } from "./pace.ts";
import { here, knowBook } from "./text-place.ts";

/** The place is already safe in its note, so Dexie can wait until the page has stopped moving. */
const SAVE_AFTER_MS = 1000;

function keepPlaces(): () => void {
  let timer: number | undefined;
  const save = () => {
    clearTimeout(timer);
    attempt(savePlaceNotes());
  };
  const send = () => {
    clearTimeout(timer);
    attempt(sendPlaces());
  };
  const stop = here.subscribe(() => {
    clearTimeout(timer);
    timer = window.setTimeout(save, SAVE_AFTER_MS);
  });
  save();
  document.addEventListener("visibilitychange", send);
  return () => {
    stop();
    document.removeEventListener("visibilitychange", send);
    send();
  };
}

/** Writes down what the reader does: the place, the history and the pace. */
export function useRecordKeeping(
  bookId: string,
  contents: Contents | undefined,
  entry: ContentsEntry | undefined,
): void {
  useEffect(keepPlaces, []);
  useEffect(watchPace, []);

  const saved = useLiveQuery(
    async () => ({
      local: await db.places.get(bookId),
      account: (await libraryItem(db, bookId)).place,
    }),
    [bookId],
  );
  useEffect(
    () => knowBook(bookId, { contents, ...saved }),
    [bookId, contents, saved],
  );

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
