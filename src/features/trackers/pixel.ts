import { liveQuery } from "dexie";
import { eventIdOf } from "../../../protocol/measurement.ts";
import { historyBooks } from "../../data/library/lists.ts";
import { readPreference, writePreference } from "../../data/preferences.ts";
import { callApi } from "../../data/network/api.ts";
import { db, device } from "../../platform/device.ts";
import { loadScript } from "../../platform/load-script.ts";
import { session } from "../../platform/session.ts";
import { toMajorUnits } from "../../ui/money.ts";

const SCRIPT_URL = "https://connect.facebook.net/en_US/fbevents.js";
const REMEMBERED_EVENTS = 200;
const CLICK_SECONDS = 90 * 24 * 60 * 60;

interface Pixel {
  (...call: unknown[]): void;
  queue: unknown[][];
  callMethod?(...call: unknown[]): void;
}

/** Meta's script expects to find this function, and takes over its queue. */
function pixel(): Pixel {
  const page = window as { fbq?: Pixel; _fbq?: Pixel };
  if (page.fbq) return page.fbq;
  const send = (...call: unknown[]) =>
    void (made.callMethod ? made.callMethod(...call) : made.queue.push(call));
  // Left to itself it would report every address, and those carry the reader's id.
  const made: Pixel = Object.assign(send, {
    queue: [],
    push: send,
    loaded: true,
    version: "2.0",
    disablePushState: true,
  });
  return (page.fbq = page._fbq = made);
}

/** The id also lets Meta drop the same event from the reader's other device. */
function trackOnce(name: string, subject: string, facts: object = {}): void {
  const eventID = eventIdOf(name, subject);
  const sent = readPreference("pixelEvents") ?? [];
  if (sent.includes(eventID)) return;
  writePreference("pixelEvents", [...sent, eventID].slice(-REMEMBERED_EVENTS));
  pixel()("track", name, facts, { eventID });
}

async function trackConversions(): Promise<void> {
  const { isNewMember, purchases } = await callApi(
    device,
    "recentConversions",
    {},
  );
  if (isNewMember)
    trackOnce("CompleteRegistration", session.get()?.inviteCode ?? "");
  for (const { orderId, money, currency } of purchases)
    trackOnce("Purchase", orderId, {
      value: toMajorUnits(money, currency),
      currency,
    });
}

/** Returns the function that stops it. Nothing counts as sent until the script has loaded. */
export async function startPixel(pixelId: string): Promise<() => void> {
  const send = pixel();
  // The click has long left the address, where the pixel would look for it.
  const { fbc } = readPreference("adClick") ?? {};
  if (fbc)
    document.cookie = `_fbc=${encodeURIComponent(fbc)}; path=/; max-age=${CLICK_SECONDS}; samesite=lax`;
  await loadScript(SCRIPT_URL);
  send("consent", "grant");
  send("set", "autoConfig", false, pixelId);
  send("init", pixelId);
  const watchers = [
    liveQuery(async () => (await historyBooks(db, 1))[0]?.bookId).subscribe(
      (bookId) => {
        if (bookId)
          trackOnce(
            "ViewContent",
            `${bookId}-${readPreference("firstComeIn")}`,
            { content_ids: [bookId], content_type: "product" },
          );
      },
    ),
    // Signing up and paying both add a line to the ledger.
    liveQuery(() =>
      db.ledger
        .filter(({ kind }) => kind === "login" || kind === "top-up")
        .count(),
    ).subscribe((lines) => {
      if (lines > 0) trackConversions().catch(() => {});
    }),
  ];
  return () => {
    for (const watcher of watchers) watcher.unsubscribe();
    send("consent", "revoke");
  };
}
