import { expect, test } from "../kit/index.ts";
import { accessFaults } from "./access/inspect.ts";
import {
  download,
  expectChapter,
  expectStored,
  expectWords,
  openMenu,
  placeSaved,
  button,
  read,
  readAsRegular,
  turn,
  turnTo,
  visitChapter,
} from "./steps.ts";

const PORTRAIT = { width: 390, height: 844 };
const LANDSCAPE = { width: 844, height: 390 };

test("after ten rotations the same words are on screen", async ({
  store,
  phone,
}) => {
  await readAsRegular(phone, await store.addBook({ length: 6000 }), 1);
  await turn(phone);
  const words = await turn(phone);
  for (let round = 0; round < 5; round++) {
    await phone.page.setViewportSize(LANDSCAPE);
    await expectWords(phone).not.toBe(words);
    await phone.page.setViewportSize(PORTRAIT);
    await expectWords(phone).toBe(words);
  }
});

test("ten changes of font size and back leave the same words on screen", async ({
  store,
  phone,
}) => {
  await readAsRegular(phone, await store.addBook({ length: 6000 }), 1);
  await turn(phone);
  const words = await turn(phone);
  await openMenu(phone);
  await button(phone, "Display").click();
  const size = phone.page.getByRole("group", { name: "Size" });
  await size.getByRole("button").last().click({ clickCount: 5 });
  await expectWords(phone).not.toBe(words);
  await size.getByRole("button").first().click({ clickCount: 5 });
  await expectWords(phone).toBe(words);
});

test("a book of 5,000 chapters lists only the rows near the current one", async ({
  store,
  phone,
}) => {
  const book = await store.addBook({ chapters: 5000, free: 5000, length: 0 });
  await readAsRegular(phone, book, 4321);
  await openMenu(phone);
  await button(phone, "Chapters").click();
  const rows = phone.page.getByRole("dialog").getByRole("link");
  await expect(rows.filter({ hasText: "Chapter 4321" })).toBeInViewport();
  expect(await rows.count()).toBeLessThan(60);
  await rows.filter({ hasText: "Chapter 4323" }).click();
  await expectChapter(phone, 4323);
});

test("opening a book moves no place, even when its font comes late", async ({
  store,
  phone,
  newPhone,
}) => {
  const book = await store.addBook({ length: 6000 });
  await readAsRegular(phone, book, 1);
  await turn(phone);
  const words = await turn(phone);
  await placeSaved(phone);
  await phone.sync();

  const other = await newPhone({ sameAccountAs: phone });
  const font = other.network.delay(({ url }) =>
    url.includes("lora-latin-400-normal"),
  );
  await other.page.goto("/ReadHistory", { waitUntil: "commit" });
  await other.page.getByRole("link", { name: "Tides" }).first().click();
  await expectChapter(other, 1);
  await font.arrived;
  font.release();
  await expectWords(other).toBe(words);
  await other.page.goto("/mine");
  await other.sync();
  const sent = other.network
    .calls("sync")
    .flatMap(({ request }) => request.entries);
  expect(sent.map(({ kind }) => kind)).not.toContain("place");
});

test("killed just after a turn, the app reopens on that page", async ({
  store,
  phone,
}) => {
  const book = await store.addBook();
  await readAsRegular(phone, book, 1);
  await phone.installed();
  phone.network.set("offline");
  const words = await turn(phone);
  await phone.killApp();
  await read(phone, book, 1);
  await expectWords(phone).toBe(words);
});

test("a launch shows the page that was left before the database answers, and keeps no copy", async ({
  store,
  phone,
}) => {
  const book = await store.addBook({ length: 8000 });
  await readAsRegular(phone, book, 1);
  await phone.installed();
  await turn(phone);
  const words = await turn(phone);
  await phone.page.goto("/healthz");

  await phone.page.addInitScript(() => {
    indexedDB.open = () => new EventTarget();
  });
  await visitChapter(phone, book, 1);
  await expectWords(phone).toBe(words);
  expect(await phone.page.evaluate(() => localStorage.leftPage)).toBeFalsy();
});

test("turning back from a first page lands on the last page of the chapter before", async ({
  store,
  phone,
}) => {
  await readAsRegular(phone, await store.addBook({ chapters: 2 }), 2);
  await expectStored(phone, "chapters").toBe(2);
  const firstPage = await phone.wordsOnScreen();
  const words = await turn(phone, "previous");
  await expectChapter(phone, 1);
  await expect(phone.page).toHaveURL(/\/1(\?|$)/);
  const wholeChapter = await phone.page
    .getByTestId("chapter-text")
    .textContent();
  expect(wholeChapter.replace(/\s+/g, " ").trim().slice(-words.length)).toBe(
    words,
  );
  expect(await turn(phone)).toBe(firstPage);
});

test("an idle phone with a wrong clock does not pull the place back", async ({
  store,
  phone,
  newPhone,
}) => {
  const book = await store.addBook({ chapters: 30, free: 30, length: 6000 });
  await phone.page.goto("/mine");
  await phone.sync();
  const idle = await newPhone({ sameAccountAs: phone });
  await idle.moveClock(400 * 86_400_000);
  await readAsRegular(idle, book, 12);
  idle.network.set("offline");
  await turn(idle);
  await expect.poll(() => idle.outbox()).toMatchObject([{ kind: "place" }]);

  await readAsRegular(phone, book, 30);
  for (let page = 0; page < 3; page++) await turn(phone);
  await placeSaved(phone);
  await phone.sync();

  idle.network.set("online");
  await idle.sync();
  await phone.sync();
  for (const each of [phone, idle])
    expect(await each.table("readHistory")).toMatchObject([
      { place: { number: 30 } },
    ]);
  // The further place is offered. The page under the reader's eyes stays.
  await expect(button(idle, "Go there")).toBeVisible();
  await expectChapter(idle, 12);
  expect(await accessFaults(idle.page)).toEqual([]);
  const offer = await button(idle, "Go there").locator("..").boundingBox();
  const foot = await idle.page.locator("footer").evaluate((it) => it.offsetTop);
  expect(offer.y).toBeGreaterThanOrEqual(foot);
  await button(idle, "Go there").click();
  await expectWords(idle).toBe(await phone.wordsOnScreen());
});

for (const who of ["this phone", "another phone"])
  test(`a link to where ${who} last synced is only a look, after reading on with no signal`, async ({
    store,
    phone,
    newPhone,
  }) => {
    const book = await store.addBook({ chapters: 4, free: 4, length: 6000 });
    await download(phone, book);
    await phone.installed();
    const first =
      who === "this phone" ? phone : await newPhone({ sameAccountAs: phone });
    await readAsRegular(first, book, 1);
    await turn(first);
    await placeSaved(first);
    await first.sync();
    await phone.sync();

    phone.network.set("offline");
    await read(phone, book, 1);
    await turnTo(phone, 2);
    const place = await turn(phone);
    await placeSaved(phone);
    await read(phone, book, 1);
    await expectWords(phone).toContain("text-of");
    await turn(phone);
    await button(phone, "Back to my place").click();
    await expectWords(phone).toBe(place);
  });
