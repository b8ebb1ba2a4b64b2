import { useLingui } from "@lingui/react/macro";
import { ArrowLeft, CloudOff } from "lucide-react";
import type { ReactNode } from "react";
import { PRERENDERED_ID } from "../../protocol/links.ts";
import { IconButton } from "../ui/Button.tsx";
import { useSignal } from "../ui/use-signal.ts";
import { device } from "../platform/device.ts";
import styles from "./Screen.module.css";
import { useBack } from "./use-back.ts";
import { usePageTitle } from "./use-page-title.ts";
import { useTakeOver } from "./use-take-over.ts";

export function OfflineMark(): ReactNode {
  const { t } = useLingui();
  const isStoreInTrouble = useSignal(device.isStoreInTrouble);
  if (useSignal(device.reachable) !== false) return null;
  return (
    <span className={styles.offline}>
      <CloudOff size={14} />
      <span>{isStoreInTrouble ? t`Store unavailable` : t`Offline`}</span>
    </span>
  );
}

interface ScreenProps {
  title: string;
  /** A tab page has a large title and no way back. */
  tab?: boolean;
  /** The content shows the title itself. */
  untitled?: boolean;
  wide?: boolean;
  /** For a form, whose fields should not span a desktop. */
  narrow?: boolean;
  /** It has less to show than a page that came as HTML. */
  isWaiting?: boolean;
  actions?: ReactNode;
  children: ReactNode;
}

export function Screen({
  title,
  tab,
  untitled,
  wide,
  narrow,
  isWaiting,
  actions,
  children,
}: ScreenProps): ReactNode {
  const { t } = useLingui();
  const back = useBack();
  // A page that came as HTML has its title already.
  usePageTitle(
    isWaiting && document.getElementById(PRERENDERED_ID) ? undefined : title,
  );
  useTakeOver(!isWaiting);
  return (
    <div className={styles.screen} data-wide={wide} data-narrow={narrow}>
      <header className={styles.bar} data-tab={tab}>
        {!tab && <IconButton icon={ArrowLeft} label={t`Back`} onClick={back} />}
        <div className={styles.title}>{!untitled && <h1>{title}</h1>}</div>
        <OfflineMark />
        {actions}
      </header>
      <main className={styles.content}>{children}</main>
    </div>
  );
}
