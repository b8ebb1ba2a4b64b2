import { useLingui } from "@lingui/react/macro";
import { useLiveQuery } from "dexie-react-hooks";
import { LibraryBig } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { homeSections, refreshHome } from "../../data/catalogue/storefront.ts";
import { readPreference } from "../../data/preferences.ts";
import { useTakeOver } from "../../parts/use-take-over.ts";
import { db, device } from "../../platform/device.ts";
import { useRefresh } from "../../parts/use-refresh.ts";
import { Waiting } from "../../parts/Waiting.tsx";
import { Message } from "../../ui/Message.tsx";
import { useIsNear } from "../../ui/use-is-near.ts";
import styles from "./Home.module.css";
import { HomeBlock } from "./HomeBlock.tsx";
import { PullToRefresh } from "./PullToRefresh.tsx";

const BLOCKS_A_PAGE = 2;
const FIRST_VISIT_DELAY_MS = 3000;
const LOAD_AHEAD_PX = 200;

/** On a first visit, further blocks wait a moment for the chapter that the visitor may be after. */
function useMayLoadMore(): boolean {
  const [mayLoad, setMayLoad] = useState(
    () => !!readPreference("comeInReading"),
  );
  useEffect(() => {
    const allow = () => setMayLoad(true);
    const timer = setTimeout(allow, FIRST_VISIT_DELAY_MS);
    addEventListener("scroll", allow, { once: true });
    return () => {
      clearTimeout(timer);
      removeEventListener("scroll", allow);
    };
  }, []);
  return mayLoad;
}

function ListEnd({
  isFinished,
  onReached,
}: {
  isFinished: boolean;
  onReached: () => void;
}): ReactNode {
  const { t } = useLingui();
  const line = useRef<HTMLParagraphElement>(null);
  const isNear = useIsNear(line, LOAD_AHEAD_PX);
  useEffect(() => {
    if (isNear && !isFinished) onReached();
  }, [isNear, isFinished, onReached]);
  return (
    <p ref={line} className={styles.end}>
      {isFinished ? t`That’s everything for now` : t`Loading…`}
    </p>
  );
}

export function HomeList({
  tab,
  isDark,
}: {
  tab: number;
  isDark: boolean;
}): ReactNode {
  const { t, i18n } = useLingui();
  const sections = useLiveQuery(() => homeSections(db, tab), [tab]);
  const reload = () => refreshHome(device, tab, i18n.locale);
  const refresh = useRefresh(i18n.locale, reload);
  const [shown, setShown] = useState(BLOCKS_A_PAGE);
  const mayLoadMore = useMayLoadMore();
  useTakeOver(!!sections);

  if (sections === null)
    return (
      <Waiting
        refresh={refresh}
        offlineText={t`The store will load when the signal is back.`}
      />
    );
  if (!sections) return null;
  if (sections.length === 0)
    return (
      <Message
        icon={LibraryBig}
        title={t`No books yet`}
        text={t`The store is still being stocked.`}
      />
    );
  return (
    <>
      <PullToRefresh
        onRefresh={() => reload().then(() => setShown(BLOCKS_A_PAGE))}
      />
      {isDark && (
        <blockquote
          className={styles.quotation}
        >{t`Just one more chapter, and then the light goes out.`}</blockquote>
      )}
      {sections.slice(0, shown).map((section) => (
        <HomeBlock
          key={section.key}
          section={section}
          tab={tab}
          isDark={isDark}
        />
      ))}
      <ListEnd
        key={shown}
        isFinished={shown >= sections.length}
        onReached={() => mayLoadMore && setShown(shown + BLOCKS_A_PAGE)}
      />
    </>
  );
}
