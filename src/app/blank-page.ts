import { logActivity } from "../data/logs/logs.ts";
import { device } from "../platform/device.ts";

const CHECK_AFTER_MS = 8000;

/** Tells the operator about a launch that put no words on screen. */
export function watchForBlankPage(): void {
  setTimeout(() => {
    if (document.getElementById("app")?.textContent?.trim()) return;
    logActivity(device, "blank page", location.pathname).catch(() => {});
  }, CHECK_AFTER_MS);
}
