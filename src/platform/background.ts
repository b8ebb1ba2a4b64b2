import { startBackgroundWork } from "../data/background.ts";
import { device } from "./device.ts";

let requestSync: (() => void) | undefined;

/** The first call starts the sync and the downloads that run for the life of the page. */
export function syncNow(): void {
  if (requestSync) requestSync();
  else requestSync = startBackgroundWork(device);
}
