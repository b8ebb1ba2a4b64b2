import { useLayoutEffect } from "react";
import { PRERENDERED_ID } from "../../protocol/links.ts";

const QUIET_MS = 200;

/** A page that came as HTML stays up until the screen behind it has as much to show, and has stopped growing. */
export function useTakeOver(isReady: boolean): void {
  useLayoutEffect(() => {
    const page = document.getElementById(PRERENDERED_ID);
    if (!isReady || !page?.nextElementSibling) return;
    let timer: number | undefined;
    const growth = new MutationObserver(wait);
    function wait() {
      clearTimeout(timer);
      timer = window.setTimeout(() => {
        growth.disconnect();
        page?.remove();
      }, QUIET_MS);
    }
    growth.observe(page.nextElementSibling, { childList: true, subtree: true });
    wait();
    return () => {
      growth.disconnect();
      clearTimeout(timer);
    };
  }, [isReady]);
}
