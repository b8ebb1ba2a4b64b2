import { loadScript } from "./load-script.ts";

const TAG_URL = "https://securepubads.g.doubleclick.net/tag/js/gpt.js";
/** With no ad by then, there is none. */
const FILL_WAIT_MS = 6000;
const DISPLAY_SIZE = [300, 250];

interface AdEvent {
  slot: Slot;
  isEmpty?: boolean;
  makeRewardedVisible?(): void;
}

interface AdService {
  setForceSafeFrame(isForced: boolean): void;
  setPrivacySettings(settings: { nonPersonalizedAds: boolean }): void;
  addEventListener(name: string, listener: (event: AdEvent) => void): void;
}

interface Slot {
  addService(service: AdService): void;
}

/** The part of Google Publisher Tag that is used here. */
interface GoogleTag {
  cmd: { push(command: () => void): void };
  enums: { OutOfPageFormat: { REWARDED: unknown } };
  defineOutOfPageSlot(unit: string, format: unknown): Slot | null;
  defineSlot(unit: string, size: number[], elementId: string): Slot | null;
  destroySlots(slots: Slot[]): void;
  display(slot: Slot): void;
  enableServices(): void;
  pubads(): AdService;
}

async function googleTag(): Promise<GoogleTag> {
  const page = window as { googletag?: Pick<GoogleTag, "cmd"> };
  page.googletag ??= { cmd: [] as (() => void)[] };
  await loadScript(TAG_URL);
  await new Promise<void>((resolve) => page.googletag?.cmd.push(resolve));
  return page.googletag as GoogleTag;
}

function request(tag: GoogleTag, slot: Slot): void {
  tag.pubads().setForceSafeFrame(true);
  // Dogear's own consent is no certified signal, which is what personalised ads need.
  tag.pubads().setPrivacySettings({ nonPersonalizedAds: true });
  slot.addService(tag.pubads());
  tag.enableServices();
  tag.display(slot);
}

/** Whether the reward was earned, or undefined if no ad was shown. */
export function showRewardedAd(unit: string): Promise<boolean | undefined> {
  return new Promise((resolve, reject) => {
    let isLate = false;
    const timer = setTimeout(() => {
      isLate = true;
      resolve(undefined);
    }, FILL_WAIT_MS);

    function show(tag: GoogleTag) {
      const slot = isLate
        ? null
        : tag.defineOutOfPageSlot(unit, tag.enums.OutOfPageFormat.REWARDED);
      if (!slot) return resolve(undefined);
      let isGranted = false;
      const end = (result: boolean | undefined) => {
        tag.destroySlots([slot]);
        resolve(result);
      };
      const on = (name: string, listener: (event: AdEvent) => void) =>
        tag
          .pubads()
          .addEventListener(
            name,
            (event) => event.slot === slot && listener(event),
          );
      on("slotRenderEnded", ({ isEmpty }) => isEmpty && end(undefined));
      on("rewardedSlotReady", (event) => {
        clearTimeout(timer);
        if (isLate) end(undefined);
        else event.makeRewardedVisible?.();
      });
      on("rewardedSlotGranted", () => (isGranted = true));
      on("rewardedSlotClosed", () => end(isGranted));
      request(tag, slot);
    }
    googleTag().then(show).catch(reject);
  });
}

/** Returns the function that takes the ad away. */
export async function showDisplayAd(
  unit: string,
  elementId: string,
): Promise<() => void> {
  const tag = await googleTag();
  const slot =
    document.getElementById(elementId) &&
    tag.defineSlot(unit, DISPLAY_SIZE, elementId);
  if (slot) request(tag, slot);
  return () => slot && tag.destroySlots([slot]);
}
