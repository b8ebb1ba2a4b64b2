import { expect, test } from "vitest";
import { DAY_MS } from "../../../protocol/store-day.ts";
import { addBook } from "../../../tests/kit/server/books.ts";
import {
  readyDevice,
  type TestDevice,
} from "../../../tests/kit/server/device.ts";
import { openSite } from "../../../tests/kit/server/site.ts";
import { pendingEntries } from "../sync/outbox.ts";
import { sync } from "../sync/sync.ts";
import { answerOffer, placeOnOffer, recordPlace } from "./places.ts";
import { libraryItem } from "./view.ts";

async function twoDevices() {
  const site = await openSite();
  const book = await addBook(site.services, { chapters: 40 });
  const phone = await readyDevice(site);
  const tablet = await readyDevice(site, { beside: phone });
  const at = (number: number) => ({
    chapterId: book.chapter(number).id,
    number,
    block: 0,
    offset: 0,
    quote: "",
  });
  const turnTo = (device: TestDevice, number: number) =>
    recordPlace(device, book.id, at(number));
  /** The account's place as each device shows it, once both have synced. */
  async function agreed() {
    for (const device of [phone, tablet, phone]) await sync(device);
    const items = await Promise.all(
      [phone, tablet].map(({ db }) => libraryItem(db, book.id)),
    );
    return items.map(({ place }) => place?.number);
  }
  return { book, phone, tablet, at, turnTo, agreed };
}

test.for([0, 365, -365])(
  "chapter 30 stands when a device at 12 comes online later, its clock %i days out",
  async (days) => {
    const { book, phone, tablet, at, turnTo, agreed } = await twoDevices();
    tablet.browser.clockError = days * DAY_MS;
    await turnTo(phone, 30);
    await turnTo(tablet, 12);
    expect(await agreed()).toEqual([30, 30]);
    expect(await placeOnOffer(tablet.db, book.id, at(12))).toMatchObject({
      number: 30,
    });
    expect((await tablet.db.places.get(book.id))?.place?.number).toBe(12);
  },
);

test("reading behind another device moves the account's place only once its offer is answered", async () => {
  const { book, phone, tablet, at, turnTo, agreed } = await twoDevices();
  await turnTo(phone, 30);
  await agreed();
  await turnTo(tablet, 12);
  expect(await agreed()).toEqual([30, 30]);
  await answerOffer(
    tablet,
    book.id,
    (await placeOnOffer(tablet.db, book.id, at(12)))!,
  );
  await turnTo(tablet, 13);
  expect(await agreed()).toEqual([13, 13]);
});

test("a device may go back on its own place, and a run of turns queues one entry", async () => {
  const { phone, turnTo, agreed } = await twoDevices();
  await turnTo(phone, 30);
  await agreed();
  for (const number of [9, 8, 7]) await turnTo(phone, number);
  expect(await pendingEntries(phone.db)).toHaveLength(1);
  expect(await agreed()).toEqual([7, 7]);
});

test("a place whose entry cannot be queued is not saved either, and the one before stays queued", async () => {
  const { book, phone, turnTo } = await twoDevices();
  await turnTo(phone, 5);
  phone.db.outbox.hook("creating", () => {
    throw new Error("killed");
  });
  await expect(turnTo(phone, 6)).rejects.toThrow("killed");
  expect((await phone.db.places.get(book.id))?.place?.number).toBe(5);
  expect(await pendingEntries(phone.db)).toMatchObject([
    { payload: { number: 5 } },
  ]);
});
