import { type ReactNode, useState } from "react";
import { libraryItem } from "../../data/library/view.ts";
import { db } from "../../platform/device.ts";
import { useBack } from "../../parts/use-back.ts";
import { lazy } from "../../ui/lazy.tsx";
import { readParams } from "./read-params.ts";

const ExitReminder = lazy(() => import("./ExitReminder.tsx"));

interface Exit {
  exit: () => void;
  reminder: ReactNode;
}

/** The reader's own Back button offers the library first. The browser's is never held up. */
export function useExit(bookId: string): Exit {
  const back = useBack(`/bookInfo/${bookId}`);
  const [isAsking, setIsAsking] = useState(false);

  async function exit() {
    const { shelvedAt, readAt } = await libraryItem(db, bookId);
    if (readParams.get().exitReminderBookshelf && readAt && !shelvedAt)
      setIsAsking(true);
    else back();
  }

  return {
    exit: () => void exit().catch(back),
    reminder: isAsking && (
      <ExitReminder
        bookId={bookId}
        onLeave={back}
        onClose={() => setIsAsking(false)}
      />
    ),
  };
}
