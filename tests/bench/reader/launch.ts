import type { CDPSession } from "@playwright/test";
import assert from "node:assert/strict";
import type { Phone } from "../../kit/index.ts";
import { medians, type Row } from "../rows.ts";
import { serveBaselines } from "./baselines.ts";
import {
  firstText,
  openPhone,
  readIn,
  saveBook,
  slowly,
  withWarAndPeace,
  slowDown,
} from "./rig.ts";

const CHAPTER = 2;
const CHARACTERS_A_WORD = 5.6;

/** In a new tab, with the service worker stopped, as after a night in a pocket. */
async function coldLaunch(
  phone: Phone,
  path: string,
  expectedWords?: string,
): Promise<number> {
  const earlier = phone.page;
  phone.page = await phone.context.newPage();
  await earlier.close();
  const ms = await slowly(phone.page, async (session) => {
    await session.send("ServiceWorker.enable");
    await session.send("ServiceWorker.stopAllWorkers");
    await phone.page.waitForTimeout(500);
    await phone.page.goto(path, { waitUntil: "commit" });
    const painted = await firstText(phone.page);
    if (expectedWords) assert.equal(await phone.wordsOnScreen(), expectedWords);
    return painted;
  });
  if (expectedWords) {
    await phone.page.getByRole("button", { name: "Reading menu" }).waitFor();
    assert.equal(await phone.wordsOnScreen(), expectedWords);
  }
  await phone.page.goto("about:blank");
  return ms;
}

async function iconLaunch(
  phone: Phone,
  expectedWords: string,
): Promise<number> {
  let session: CDPSession;
  await phone.openFromIcon(async (page) => {
    session = await slowDown(page);
    await session.send("ServiceWorker.enable");
    await session.send("ServiceWorker.stopAllWorkers");
    await page.waitForTimeout(500);
  });
  const ms = await firstText(phone.page);
  assert.equal(await phone.wordsOnScreen(), expectedWords);
  await session.send("Emulation.setCPUThrottlingRate", { rate: 1 });
  await phone.page.getByRole("button", { name: "Reading menu" }).waitFor();
  assert.equal(await phone.wordsOnScreen(), expectedWords);
  return ms;
}

export function launch(): Promise<Row[]> {
  return withWarAndPeace(async (rig) => {
    const { store, bookId } = rig;
    const plain = await openPhone(await serveBaselines(rig, CHAPTER));
    await plain.page.goto("/static/chapter");
    await plain.page.evaluate(() =>
      navigator.serviceWorker.register("/worker.js"),
    );
    await plain.installed();

    const phone = await openPhone(store);
    const savedWords = async (words: number) => {
      const { id } = await store.addBook({
        title: `Words${words}`,
        chapters: 1,
        length: words * CHARACTERS_A_WORD,
      });
      await saveBook(phone, id);
      return () => coldLaunch(phone, `/reading/${id}/1`);
    };
    const [short, long] = [await savedWords(3000), await savedWords(100_000)];
    await saveBook(phone, bookId);
    const path = `/reading/${bookId}/${CHAPTER}`;
    await readIn(phone, path, "real");
    for (let turn = 0; turn < 4; turn++)
      await phone.page.keyboard.press("ArrowRight");
    const words = await phone.wordsOnScreen();

    for (const each of [plain, phone]) each.network.set("offline");
    const ms = await medians({
      plain: () => coldLaunch(plain, "/static/chapter"),
      short,
      long,
      // The last page left was another book's, so this launch has no copy of its own.
      other: () => coldLaunch(phone, path, words),
      async icon() {
        const ms = await iconLaunch(phone, words);
        await phone.page.goBack();
        await phone.page.waitForTimeout(500);
        return ms;
      },
      async iconFromHome() {
        const ms = await iconLaunch(phone, words);
        await phone.page.goto("about:blank");
        return ms;
      },
    });
    await Promise.all([plain.close(), phone.close()]);
    return [
      {
        measure: "Offline launch from the icon, to the saved line",
        unit: "ms",
        ours: ms.icon,
        baseline: ms.plain,
        target: { ratio: 2 },
      },
      {
        measure: "The same, when the app was left on home",
        unit: "ms",
        ours: ms.iconFromHome,
        baseline: ms.plain,
        target: { ratio: 2 },
      },
      {
        measure: "The same, with no copy of the page that was left",
        unit: "ms",
        ours: ms.other,
        baseline: ms.plain,
      },
      {
        measure: "100,000 words against 3,000, offline",
        unit: "ms",
        ours: ms.long,
        baseline: ms.short,
        target: { ratio: 1.5 },
      },
    ];
  });
}
