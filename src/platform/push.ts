import { i18n } from "@lingui/core";
import { fromBase64 } from "../../protocol/base64.ts";
import { readPreference, writePreference } from "../data/preferences.ts";
import { callApi } from "../data/network/api.ts";
import { claimTaskReward } from "../data/rewards/tasks.ts";
import { sync } from "../data/sync/sync.ts";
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

async function subscribe(publicKey: string): Promise<PushSubscription> {
  const { pushManager } = await navigator.serviceWorker.ready;
  const applicationServerKey = fromBase64(
    publicKey.replaceAll("-", "+").replaceAll("_", "/"),
  );
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
}

/** Also run at each launch, because iOS never says that a subscription has changed. */
export async function sendSubscription(): Promise<PushCode> {
  if (!supportsPush() || Notification.permission !== "granted") return 0;
  const { publicKey } = await callApi(device, "pushConfig", {});
  if (!publicKey) return 0;
  const subscription = await subscribe(publicKey);
  await sync(device);
  await callApi(device, "savePushId", {
    pushId: JSON.stringify(subscription),
    language: i18n.locale,
    newChapters: wantsNewChapters() ? 1 : 0,
  });
  await changeSession({
    pushIdInfo: { endpoint: subscription.endpoint },
  });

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
