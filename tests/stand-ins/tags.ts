import type { BrowserContext } from "@playwright/test";

/** Google Publisher Tag, with a rewarded ad that is closed at once. It grants if `window.adIsWatched`. */
const PUBLISHER_TAG = `{
  const asked = {};
  const service = Object.assign(new EventTarget(), {
    setForceSafeFrame: (isForced) => (asked.safeFrame = isForced),
    setPrivacySettings: (settings) => Object.assign(asked, settings),
  });
  const fire = (name, fields) => service.dispatchEvent(Object.assign(new Event(name), fields));
  const queued = googletag.cmd;
  Object.assign(googletag, {
    cmd: { push: (command) => command() },
    enums: { OutOfPageFormat: { REWARDED: 4 } },
    defineOutOfPageSlot: () => ({ addService() {} }),
    defineSlot: (unit, size, id) => ({ id, addService() {} }),
    destroySlots() {},
    enableServices() {},
    pubads: () => service,
    display(slot) {
      if (!asked.safeFrame || !asked.nonPersonalizedAds) throw new Error("An ad was asked for unsafely.");
      if (slot.id) return void (document.getElementById(slot.id).textContent = "A display ad");
      fire("rewardedSlotReady", { slot, makeRewardedVisible() {
        if (window.adIsWatched) fire("rewardedSlotGranted", { slot });
        fire("rewardedSlotClosed", { slot });
      } });
    },
  });
  for (const command of queued) command();
}`;

/** Answers for Meta, Google's ads and Sentry inside one browser, and records what they were sent. */
export async function standInForTags(context: BrowserContext) {
  const seen = {
    requests: 0,
    pixelCalls: [] as Record<string, string>[],
    sentryEnvelopes: [] as string[],
  };
  await context.route(/^https:/, (route) => {
    const request = route.request();
    const { host, searchParams } = new URL(request.url());
    seen.requests++;
    if (host === "www.facebook.com")
      seen.pixelCalls.push({
        ...Object.fromEntries(searchParams),
        referer: request.headers().referer ?? "",
      });
    if (host === "sentry.example")
      seen.sentryEnvelopes.push(request.postData() ?? "");
    const body = {
      "securepubads.g.doubleclick.net": PUBLISHER_TAG,
    }[host];
    return route.fulfill({
      body,
      contentType: "text/javascript",
      headers: { "access-control-allow-origin": "*" },
    });
  });
  return seen;
}

export const TAG_SETTINGS = {
  DOGEAR_META_PIXEL_ID: "1234567890",
  DOGEAR_SENTRY_DSN: "https://key@sentry.example/1",
  DOGEAR_REWARDED_AD_UNIT: "/1234/rewarded",
  DOGEAR_DISPLAY_AD_UNIT: "/1234/display",
};
