import { useLingui } from "@lingui/react/macro";
import { Link } from "@tanstack/react-router";
import { useLiveQuery } from "dexie-react-hooks";
import { Gift } from "lucide-react";
import { type ReactNode, useLayoutEffect, useState } from "react";
import { TAB_TYPE } from "../../../protocol/storefront.ts";
import { refreshHomeTabs } from "../../data/catalogue/storefront.ts";
import { readMeta } from "../../data/database.ts";
import { booksUnderWay } from "../../data/library/lists.ts";
import { usePageTitle } from "../../parts/use-page-title.ts";
import { paintBrowserBar } from "../../platform/appearance.ts";
import { db, device } from "../../platform/device.ts";
import { useRefresh } from "../../parts/use-refresh.ts";
import { useSignal } from "../../ui/use-signal.ts";
import { ContinueReading } from "./ContinueReading.tsx";
import styles from "./Home.module.css";
import { HomeHeader } from "./HomeHeader.tsx";
import { HomeList } from "./HomeList.tsx";
import { storeName } from "../../ui/store-name.ts";
import { OnDevice } from "./OnDevice.tsx";

const THEMES = 5;
const FLOATING_OFFSET = { aboveWidget: 180, alone: 140 };

export default function Home(): ReactNode {
  const { t, i18n } = useLingui();
  const tabs = useLiveQuery(() => readMeta(db, "homeConfig"))?.tabList ?? [];
  const [lastRead] = useLiveQuery(() => booksUnderWay(db)) ?? [];
  const isOffline = useSignal(device.reachable) === false;
  const [chosen, setChosen] = useState(0);
  useRefresh(i18n.locale, () => refreshHomeTabs(device, i18n.locale));
  usePageTitle(storeName());

  const position = Math.max(
    0,
    tabs.findIndex(({ indexValue }) => indexValue === chosen),
  );
  const tab = tabs[position];
  const isDark = tab?.type === TAB_TYPE.dark;
  useLayoutEffect(() => {
    const darken = (isOn: boolean) => {
      document.body.toggleAttribute("data-night", isOn);
      paintBrowserBar();
    };
    darken(isDark);
    return () => darken(false);
  }, [isDark]);

  function choose(value: number) {
    setChosen(value);
    scrollTo(0, 0);
  }
  const value = tab?.indexValue ?? 0;
  return (
    <div
      className={styles.home}
      data-theme={isDark ? "night" : position % THEMES}
    >
      <HomeHeader tabs={tabs} chosen={value} onChoose={choose} />
      <main className={styles.content}>
        {isOffline && <OnDevice />}
        <HomeList key={value} tab={value} isDark={isDark} />
        {lastRead && <ContinueReading item={lastRead} />}
        <Link
          to="/Rewards"
          className={styles.floating}
          aria-label={t`Rewards`}
          style={{
            bottom: FLOATING_OFFSET[lastRead ? "aboveWidget" : "alone"],
          }}
        >
          <Gift size={24} />
        </Link>
      </main>
    </div>
  );
}
