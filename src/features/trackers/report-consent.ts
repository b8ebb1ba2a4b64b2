import { readPreference, writePreference } from "../../data/preferences.ts";
import { send } from "../../data/sync/outbox.ts";
import { device } from "../../platform/device.ts";

/** What Meta knows this browser by, once the pixel has run. */
export function browserId(): string | undefined {
  return /(?:^|; )_fbp=([^;]{1,200})/.exec(document.cookie)?.[1];
}

/** The store sends purchases to the ad networks itself, so it must know the answer, and the click. */
export async function reportConsent(
  userId: string,
  isGiven: boolean,
): Promise<void> {
  const facts = isGiven
    ? {
        ...readPreference("adClick"),
        fbp: browserId(),
        userAgent: navigator.userAgent.slice(0, 500),
      }
    : undefined;
  const news = JSON.stringify([userId, facts]);
  if (readPreference("consentSent") === news) return;
  await send(device, { kind: "consent", payload: { facts } });
  writePreference("consentSent", news);
}
