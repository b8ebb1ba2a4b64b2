import { i18n } from "@lingui/core";
import { saveSubscription } from "../data/accounts/push-subscription.ts";
import { readPreference, writePreference } from "../data/preferences.ts";
import { claimTaskReward } from "../data/rewards/tasks.ts";
import { device } from "./device.ts";
import { openOverlay } from "./overlays.ts";
import { isSocialWebview } from "./browser.ts";
import { changeSession } from "./session.ts";

/** The spec's result: 0 when push is refused or unsupported. */
export type PushCode = 0 | 1;

export function supportsPush(): boolean {
  return (
    !isSocialWebview() &&
    "serviceWorker" in navigator &&
    "PushManager" in window &&
    "Notification" in window
  );
}

export function wantsNewChapters(): boolean {
  return readPreference("newChapterPush") ?? true;
}

/** Also run at each launch, because iOS never says that a subscription has changed. */
export async function sendSubscription(): Promise<PushCode> {
  if (!supportsPush() || Notification.permission !== "granted") return 0;
  const { pushManager } = await navigator.serviceWorker.ready;
  const endpoint = await saveSubscription(device, pushManager, {
    language: i18n.locale,
    newChapters: wantsNewChapters() ? 1 : 0,
  });
  if (!endpoint) return 0;
  await changeSession({ pushIdInfo: { endpoint } });

  if (!readPreference("notification")) {
    const award = await claimTaskReward(device, "getGoldByNotice");
    writePreference("notification", 1);
    dispatchEvent(new Event("taskComplete"));
    if (award > 0) openOverlay("openAwards", award);
  }
  return 1;
}

/** Call it straight from a tap, or iOS will not ask. */
export async function enablePush(): Promise<PushCode> {
  if (!supportsPush() || (await Notification.requestPermission()) !== "granted")
    return 0;
  openOverlay("openLoading", true);
  return sendSubscription().finally(() => openOverlay("openLoading", false));
}
