import { expect, test } from "../kit/index.ts";
import {
  addToLibrary,
  button,
  download,
  downloaded,
  expectBalance,
  expectWords,
  read,
  readAsRegular,
  placeSaved,
  startDownload,
  turn,
} from "./steps.ts";

test("a write is tried again when the database was closed under the app", async ({
  store,
  newPhone,
}) => {
  const phone = await newPhone({
    beforeApp: () => {
      const open = indexedDB.open.bind(indexedDB);
      window.openings = [];
      indexedDB.open = (...args) => {
        window.openings.push(open(...args));
        return window.openings.at(-1);
      };
    },
  });
  const book = await store.addBook();
  await phone.page.goto(`/bookInfo/${book.id}`);
  await phone.sync();
  await expect(button(phone, "Add to library")).toBeVisible();
  // As iOS does in the background: with no event to tell the page.
  await phone.page.evaluate(() => {
    for (const { result } of window.openings) result?.close();
  });
  await button(phone, "Add to library").click();
  await expect(button(phone, "Add to library")).toBeHidden();
  await phone.sync();
  expect(await phone.table("shelf")).toMatchObject([{ id: book.id }]);
});

test("the app goes on after another tab upgrades the database", async ({
  store,
  phone,
}) => {
  const book = await store.addBook();
  await phone.page.goto(`/bookInfo/${book.id}`);
  await phone.sync();
  await phone.installed();
  const newer = await phone.context.newPage();
  await newer.goto("/healthz");
  await newer.evaluate(
    () =>
      new Promise((resolve) => {
        const opening = indexedDB.open("dogear", 1000);
        opening.onupgradeneeded = () =>
          opening.result.createObjectStore("later");
        opening.onsuccess = () => resolve(opening.result.close());
      }),
  );
  await newer.close();
  await button(phone, "Add to library").click();
  await expect(button(phone, "Add to library")).toBeHidden();
  await phone.sync();
  expect(await phone.table("shelf")).toMatchObject([{ id: book.id }]);
});

test("on a full disk a download pauses and says so, and the place is still saved", async ({
  store,
  newPhone,
}) => {
  // With no precache, a short book is enough to fill the disk.
  const phone = await newPhone({ serviceWorkers: "block" });
  const book = await store.addBook({ chapters: 60, free: 60, length: 40_000 });
  await phone.fillDisk(650_000);
  await startDownload(phone, book);
  await expect(phone.page.getByText("out of space").first()).toBeVisible();
  await expect(downloaded(phone)).toHaveCount(0);

  await read(phone, book, 1);
  // The text comes before the scripts, which no worker has kept here.
  await expect(button(phone, /^Reading menu/)).toBeVisible();
  phone.network.set("offline");
  await turn(phone);
  await expect
    .poll(() => phone.outbox())
    .toContainEqual(expect.objectContaining({ kind: "place" }));

  await phone.freeDisk();
  phone.network.set("online");
  await phone.page.goto("/downloads");
  await button(phone, "Resume").click();
  await expect(downloaded(phone)).toBeVisible({ timeout: 60_000 });
});

test("with no room at all, a download and a tap both say so, and go on once there is", async ({
  store,
  newReader,
}) => {
  const book = await store.addBook();
  const phone = await newReader();
  const text = phone.network.delay(({ url }) => url.includes("/bundles/"));
  await startDownload(phone, book);
  await text.arrived;
  await phone.fillDisk();
  text.release();
  await phone.page.goto(`/bookInfo/${book.id}`);
  await expect(phone.page.getByText("Free some, then resume")).toBeVisible();
  await button(phone, "In your library").click();
  await expect(phone.page.getByText("Free some and try again")).toBeVisible();

  await phone.freeDisk();
  // By key, since a tap this soon would be half of a double tap.
  await button(phone, "In your library").press("Enter");
  await expect(button(phone, "In your library")).toBeHidden();
  await expect(downloaded(phone)).toBeVisible();
});

test("after eviction the cookie brings everything back, and downloads are offered again", async ({
  store,
  phone,
}) => {
  const book = await store.addBook();
  await addToLibrary(phone, book);
  const userId = await phone.userId();
  await store.grant(userId, { coins: 7 });
  await download(phone, book);
  await readAsRegular(phone, book, 2);
  const words = await turn(phone);
  await placeSaved(phone);
  await phone.sync();

  await phone.page.goto("about:blank");
  await phone.evict();
  await phone.restart();
  const { page } = phone;
  await expectBalance(phone, 7);
  await expect(page.getByTestId("user-id")).toHaveText(userId);
  expect((await phone.table("saved")).filter(({ pinned }) => pinned)).toEqual(
    [],
  );
  await page.goto("/downloads");
  const again = button(phone, "Download again");
  await expect(again).toBeVisible();
  await expect(downloaded(phone)).toHaveCount(0);
  await again.click();
  await expect(downloaded(phone)).toBeVisible();
  await page.goto("/BookShelf");
  await page.getByRole("link", { name: "Tides" }).first().click();
  await expectWords(phone).toBe(words);
});
