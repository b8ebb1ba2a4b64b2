import { expect, test } from "vitest";
import { addBook } from "../../../tests/kit/server/books.ts";
import { readyDevice } from "../../../tests/kit/server/device.ts";
import { openSite } from "../../../tests/kit/server/site.ts";
import { readChapter } from "../chapters/read.ts";
import { noteOpened } from "../library/commands.ts";
import { notePace, readingPace } from "../library/pace.ts";
import { catchUp } from "../sync/catch-up.ts";
import { unlockChapters } from "../wallet/unlock.ts";
import { walletView } from "../wallet/view.ts";
import { runDownloads } from "./run.ts";
import { packTrip, planTrip, type Trip } from "./trip-pack.ts";

const MINUTE_MS = 60_000;
/** At the usual 1,300 characters a minute. */
const FIVE_MINUTES = 6500;

/** Tides was opened last. Both books are open at their last free chapter. */
async function traveller(coins: number) {
  const site = await openSite();
  const embers = await addBook(site.services, {
    title: "Embers",
    length: FIVE_MINUTES,
  });
  const tides = await addBook(site.services, { length: FIVE_MINUTES });
  const device = await readyDevice(site, {
    gift: { coins, bonus: 1 },
    books: [embers, tides],
  });
  for (const book of [embers, tides])
    await noteOpened(device, book.id, book.chapter(2));
  await catchUp(device);
  return { device, tides };
}

const packed = ({ books }: Trip) =>
  Object.fromEntries(
    books.map(({ book, entries }) => [
      book.title,
      entries.map(({ number }) => number),
    ]),
  );

test("a trip gives the latest book twice the time, and charges and saves just what it showed", async () => {
  const { device } = await traveller(10);
  const trip = await planTrip(device.db, 30);
  expect(packed(trip)).toEqual({ Tides: [2, 3, 4, 5], Embers: [2, 3] });
  expect(trip).toMatchObject({
    minutes: 30,
    cost: { coins: 3, bonus: 1 },
    outOfCoins: false,
  });

  await packTrip(device, trip);
  await catchUp(device);
  await runDownloads(device);
  expect(await walletView(device.db)).toEqual({
    coins: 7,
    bonus: 0,
    pending: [],
  });
  expect(await device.db.downloads.toArray()).toMatchObject([
    { state: "done" },
    { state: "done" },
  ]);
  for (const entry of trip.books.flatMap(({ entries }) => entries))
    expect((await readChapter(device, entry)).state).toBe("ready");
  expect(await planTrip(device.db, 30)).toMatchObject({
    bytes: 0,
    cost: { coins: 0, bonus: 0 },
  });
});

test("a trip stops where the wallet does, and packs nothing if the coins have gone since", async () => {
  const { device, tides } = await traveller(1);
  const trip = await planTrip(device.db, 120);
  expect(trip).toMatchObject({ minutes: 20, outOfCoins: true });
  await unlockChapters(device, tides.id, [tides.chapter(15)]);
  expect(await packTrip(device, trip)).toBe(false);
  expect(await device.db.downloads.count()).toBe(0);
});

test("a fast reader gets more chapters for the same trip", async () => {
  const { device } = await traveller(30);
  await notePace(device, "en", 2600 * 200, 200 * MINUTE_MS);
  expect(
    Object.values(packed(await planTrip(device.db, 30))).flat(),
  ).toHaveLength(12);
});

test("skimming, pauses and other languages leave the pace alone", async () => {
  const { device } = await traveller(0);
  await notePace(device, "en", 50_000, MINUTE_MS);
  await notePace(device, "en", 1000, 60 * MINUTE_MS);
  await notePace(device, "en", 0, 0);
  await notePace(device, "zh", 7000, 10 * MINUTE_MS);
  expect(await readingPace(device.db, "en")).toBe(1300);
  expect(await readingPace(device.db, "zh")).toBeGreaterThan(350);
});
