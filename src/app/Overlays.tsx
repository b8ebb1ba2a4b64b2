import { useLiveQuery } from "dexie-react-hooks";
import { type ReactNode, useSyncExternalStore } from "react";
import { storeConfig } from "../data/accounts/store-time.ts";
import { readPreference } from "../data/preferences.ts";
import { view } from "../features/reader/stage.ts";
import { chatWidget } from "../platform/chat-widget.ts";
import { db } from "../platform/device.ts";
import { miniPlayer } from "../platform/mini-player.ts";
import { overlay } from "../platform/overlays.ts";
import { lazy } from "../ui/lazy.tsx";
import { useSignal } from "../ui/use-signal.ts";
import { Optional } from "./Failures.tsx";

const Overlay = lazy(() => import("../features/popups/Overlay.tsx"));
const HomePopups = lazy(() => import("../features/popups/HomePopups.tsx"));
const ChapterEndCard = lazy(
  () => import("../features/popups/ChapterEndCard.tsx"),
);
const ChatWidget = lazy(() => import("../features/support/ChatWidget.tsx"));
const Trackers = lazy(() => import("../features/trackers/Trackers.tsx"));

/** No card is due on a first chapter, so its code is not fetched there. */
const mayHaveCard = () =>
  view.get()?.progress === 1 && Number(readPreference("novelReadTimes")) > 1;

/** `keptPath` names the tab or other kept page on screen. */
export function Overlays({ keptPath }: { keptPath?: string }): ReactNode {
  const trackers = useLiveQuery(() => storeConfig(db))?.tags;
  const hasChat = useSignal(chatWidget);
  const drawPlayer = useSignal(miniPlayer);
  const open = useSignal(overlay);
  const isAtChapterEnd = useSyncExternalStore(view.subscribe, mayHaveCard);
  return (
    <Optional>
      {open && <Overlay {...open} />}
      {keptPath === "/home" && <HomePopups />}
      {keptPath && hasChat && <ChatWidget />}
      {isAtChapterEnd && <ChapterEndCard />}

      {drawPlayer?.(!!keptPath)}
      {trackers && <Trackers trackers={trackers} isOnTab={!!keptPath} />}
    </Optional>
  );
}
