import { useLiveQuery } from "dexie-react-hooks";
import { type ReactNode, useEffect } from "react";
import { storeConfig } from "../../data/accounts/store-time.ts";
import { useSignal } from "../../ui/use-signal.ts";
import { consent } from "../../platform/consent.ts";
import { db } from "../../platform/device.ts";
import styles from "./ads.module.css";

const ELEMENT_ID = "display-ad";

export function DisplayAd(): ReactNode {
  const configured = useLiveQuery(() => storeConfig(db))?.tags?.displayAdUnit;
  const unit = useSignal(consent).ads ? configured : undefined;
  useEffect(() => {
    if (!unit) return;
    const shown = import("../../platform/google-ads.ts")
      .then(({ showDisplayAd }) => showDisplayAd(unit, ELEMENT_ID))
      .catch(() => undefined);
    return () => void shown.then((remove) => remove?.());
  }, [unit]);
  return unit && <div id={ELEMENT_ID} className={styles.display} />;
}
