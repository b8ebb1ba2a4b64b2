import { useLayoutEffect } from "react";
import { PRERENDERED_ID } from "../../protocol/links.ts";

/** A page that came as HTML stays up until the screen behind it has as much to show. */
export function useTakeOver(isReady: boolean): void {
  useLayoutEffect(() => {
    if (!isReady) return;
    const page = document.getElementById(PRERENDERED_ID);
    if (!page) return;
    // The screen's own parts are still being read from the device.
    const timer = setTimeout(() => page.remove(), 150);
    return () => clearTimeout(timer);
  }, [isReady]);
}
