import { brotliCompressSync } from "node:zlib";
import { type Phone, TestStore, type Exchange } from "../../kit/index.ts";
import { realBook } from "../../kit/real-books.ts";
import type { Row } from "../rows.ts";
import { openPhone } from "./rig.ts";

const RIDE_PAGES = 60;
const SECONDS_A_PAGE = 30;

/** Until no request has begun for a while. */
async function quiet({ network, page }: Phone): Promise<void> {
  let count;
  do {
    count = network.exchanges.length;
    await new Promise((resolve) => setTimeout(resolve, 300));
    await page.evaluate(() => {});
  } while (count !== network.exchanges.length);
}

/** An installed app is launched from its icon, read in for half an hour on the page's own clock, and hidden. */
async function takeRide(
  store: TestStore,
): Promise<{ phone: Phone; text: string; atLaunch: Exchange[] }> {
  const { id } = await store.importBook(
    realBook("en-pride-and-prejudice-epub2.epub"),
    { free: 61 },
  );
  const phone = await openPhone(store);
  await phone.page.goto(`/reading/${id}/1`);
  await phone.installed();
  await phone.page.reload();
  await phone.sync();
  phone.network.forget();
  await phone.openFromIcon((page) => page.clock.install());
  await phone.page.getByRole("button", { name: "Reading menu" }).waitFor();
  await phone.page.clock.runFor(5000);
  await quiet(phone);
  const atLaunch = [...phone.network.exchanges];
  phone.network.forget();
  const pages: string[] = [];
  while (pages.length < RIDE_PAGES) {
    pages.push(await phone.wordsOnScreen());
    await phone.page.keyboard.press("ArrowRight");
    for (const seconds of [1.5, SECONDS_A_PAGE - 1.5]) {
      await phone.page.clock.runFor(seconds * 1000);
      await quiet(phone);
    }
  }
  await phone.sync();
  return { phone, text: pages.join(" "), atLaunch };
}

export interface RideRequests {
  syncs: number;
  /** Those of the syncs that carry more than a place, such as the opening of a chapter. */
  opening: number;
  others: number;
}

/** What the store is asked for in a ride, its launch included. */
export async function rideRequests(): Promise<RideRequests> {
  const store = await TestStore.open();
  try {
    const { phone, atLaunch } = await takeRide(store);
    const all = [...atLaunch, ...phone.network.exchanges];
    await phone.close();
    const syncs = all.filter(({ call }) => call?.name === "sync");
    const opening = syncs.filter(({ call }) =>
      call.request.entries.some(({ kind }) => kind !== "place"),
    ).length;
    return { syncs: syncs.length, opening, others: all.length - syncs.length };
  } finally {
    await store.close();
  }
}

/** What a device that follows a book fetches when the book gains one chapter. */
async function bytesOfNewChapter(
  store: TestStore,
  chapters: number,
): Promise<number> {
  const terms = { title: `Serial${chapters}`, free: 9999, length: 0 };
  const { id } = await store.addBook({ ...terms, chapters });
  const phone = await openPhone(store);
  await phone.page.goto(`/reading/${id}/${chapters}`);
  await phone.installed();
  await phone.sync();
  await quiet(phone);
  await store.addBook({ ...terms, chapters: chapters + 1 });
  phone.network.forget();
  await phone.sync();
  await quiet(phone);
  const bytes = phone.network.bytesMoved();
  const [contents] = await phone.table<{ chapters: unknown[] }>("contents");
  if (contents.chapters.length !== chapters + 1)
    throw new Error("The new chapter did not come.");
  await phone.close();
  return bytes;
}

export async function dataUse(): Promise<Row[]> {
  const store = await TestStore.open();
  try {
    const { phone, text } = await takeRide(store);
    const [bytes, calls] = [
      phone.network.bytesMoved(),
      phone.network.exchanges.length,
    ];
    await phone.close();
    return [
      {
        measure: "A ride of 60 pages: bytes both ways, against the text read",
        unit: "KB",
        ours: bytes / 1000,
        baseline: brotliCompressSync(text).length / 1000,
        target: { ratio: 3.5 },
      },
      {
        measure: "Requests in that ride",
        unit: "",
        ours: calls,
        baseline: 0,
        target: { excess: 14 },
      },
      {
        measure: "A new chapter in a book of 5,000, against one of 500",
        unit: "KB",
        ours: (await bytesOfNewChapter(store, 5000)) / 1000,
        baseline: (await bytesOfNewChapter(store, 500)) / 1000,
        target: { ratio: 2 },
      },
    ];
  } finally {
    await store.close();
  }
}
