import { msg } from "@lingui/core/macro";
import { useLingui } from "@lingui/react/macro";
import { Link } from "@tanstack/react-router";
import { Compass, Gift, House, LibraryBig, UserRound } from "lucide-react";
import type { ReactNode } from "react";
import { session } from "../platform/session.ts";
import { useSignal } from "../ui/use-signal.ts";
import styles from "./TabBar.module.css";

const TABS = [
  { path: "/BookShelf", label: msg`Library`, icon: LibraryBig },
  { path: "/home", label: msg`Home`, icon: House },
  { path: "/discover", label: msg`Explore`, icon: Compass },
  { path: "/Rewards", label: msg`Rewards`, icon: Gift },
  { path: "/mine", label: msg`Me`, icon: UserRound },
] as const;

export function TabBar({ current }: { current: string }): ReactNode {
  const { t } = useLingui();
  const isDeepLink = useSignal(session)?.isDeepLink;
  const tabs = TABS.filter(({ path }) => isDeepLink || path !== "/Rewards");
  if (!tabs.some(({ path }) => path === current)) return null;
  return (
    <nav className={styles.bar} aria-label={t`Main`}>
      {tabs.map(({ path, label, icon: Icon }) => (
        <Link
          key={path}
          to={path}
          replace={path !== "/Rewards"}
          activeOptions={{ includeSearch: false }}
        >
          <span>
            <Icon size={22} />
          </span>
          {t(label)}
        </Link>
      ))}
    </nav>
  );
}
