import { readPreference, writePreference } from "../data/preferences.ts";
import { callApi } from "../data/network/api.ts";
import { Refused } from "../data/network/failures.ts";
import { sendInvitation } from "../data/rewards/earning.ts";
import { claimTaskReward } from "../data/rewards/tasks.ts";
import { sync } from "../data/sync/sync.ts";
import { device } from "../platform/device.ts";
import { openOverlay } from "../platform/overlays.ts";
import { isInstalled } from "../platform/browser.ts";
import { sendSubscription } from "../platform/push.ts";
import { session } from "../platform/session.ts";

async function claimInstallReward(): Promise<void> {
  if (!isInstalled()) return;
  if (session.get()?.isHome) return;
  const award = await claimTaskReward(device, "getGoldByPwa");
  // Anywhere else the reader is on their way into a book.
  if (award > 0 && location.pathname === "/home")
    openOverlay("openAwards", award);
}

async function reportNotice(): Promise<void> {
  const noticeId = readPreference("noticeId");
  if (!noticeId) return;
  await sync(device);
  try {
    await callApi(device, "saveNoticeId", { noticeId });
    writePreference("saveNoticeId", "yes");
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
  }
  writePreference("noticeId");
}

/** Each needs the server. One that cannot reach it is done at the next launch. */
export async function doLaunchDuties(): Promise<void> {
  // A permission given for something else is no consent to notifications.
  const resend = session.get()?.pushIdInfo && sendSubscription();
  await Promise.allSettled([
    claimInstallReward(),
    reportNotice(),
    sendInvitation(device),
    resend,
  ]);
}
