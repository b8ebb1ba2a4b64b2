import { expect, test } from "../kit/index.ts";
import { addBook, manuscript } from "../kit/server/books.ts";
import { addLargeLibrary } from "../kit/server/large-library.ts";
import { sampleBook } from "../kit/sample-book.ts";
import {
  button,
  chapterText,
  download,
  expectChapter,
  expectWords,
  openMenu,
  openTool,
  read,
  readAsRegular,
  turn,
} from "./steps.ts";

test("Back closes a chapter's sheet, and the place in an introduction is kept", async ({
  store,
  phone,
}) => {
  const text = sampleBook({ length: 5000 });
  const front = [{ ...text.chapters[9], title: "Introduction" }];
  const book = await store.inDatabase((services) =>
    addBook(services, {}, { ...manuscript(), front }),
  );
  await phone.page.goto("/about");
  await readAsRegular(phone, book, 1);
  // The chapter was loaded directly. Back closes its sheet from the moment that it shows, and only then leaves.
  const wentBack = phone.page.evaluate(
    () =>
      new Promise((done) =>
        new MutationObserver((_, observer) => {
          if (!document.querySelector("[role=dialog]")) return;
          observer.disconnect();
          history.back();
          done(null);
        }).observe(document.body, { childList: true }),
      ),
  );
  await openTool(phone, "Chapters");
  await wentBack;
  await expect(phone.page.getByRole("dialog")).toHaveCount(0);
  await expectChapter(phone, 1);
  await openTool(phone, "Chapters");
  await button(phone, "Close").click();
  await phone.page.evaluate(() => history.back());
  await expect(phone.page).toHaveURL(/about/);

  await read(phone, book, 1);
  await openTool(phone, "Chapters");
  await phone.page.getByRole("link", { name: "Introduction" }).click();
  await expectChapter(phone, 10);
  const words = await turn(phone);
  await phone.page.goto(`/bookInfo/${book.id}`);
  await phone.sync();
  await phone.page.getByRole("link", { name: /^Continue/ }).click();
  await expectWords(phone).toBe(words);
  expect(await phone.table("refusals")).toEqual([]);
});

test("history takes a double tap as one, undoes it, and keeps a long list's position", async ({
  store,
  newReader,
}) => {
  const phone = await newReader();
  const { page } = phone;
  const userId = await phone.userId();
  await store.inDatabase((services) =>
    addLargeLibrary(services, userId, { books: 120 }),
  );
  await phone.sync();
  await page.goto("/ReadHistory");
  const rows = page.getByRole("listitem");
  await button(phone, "Remove Book 2 from history").dblclick({ delay: 80 });
  await expect(rows.nth(1)).toContainText("Book 3");
  await button(phone, "Undo").click();
  await expect(rows.nth(1)).toContainText("Book 2");
  expect(await rows.count()).toBeLessThan(60);

  await rows.last().scrollIntoViewIfNeeded();
  const far = page.getByRole("link", { name: /^Book 80\b/ });
  await far.click();
  await expect(page).toHaveURL(/bookInfo/);
  await page.goBack();
  await expect(far).toBeInViewport();
});

test("with no signal home leads with a download, and a store in trouble is not called offline", async ({
  store,
  phone,
}) => {
  const book = await store.addBook();
  const { page } = phone;
  await download(phone, book);
  await phone.installed();
  await page.route("**/novel-api/**", (route) =>
    route.fulfill({ status: 500 }),
  );
  await page.goto("/BookShelf");
  await expect(page.getByRole("link", { name: /Tides/ })).toBeVisible();
  await expect(page.getByText("Store unavailable")).toBeVisible();
  await page.unrouteAll();

  phone.network.set("offline");
  await page.goto("/home");
  await expect(page.getByRole("heading", { level: 2 }).first()).toHaveText(
    "On this device",
  );
  await expect(page.getByText("The store will load when")).toBeVisible();
  await page.getByRole("link", { name: /Tides/ }).first().click();
  await expectChapter(phone, 1);
});

test("an app or a menu that cannot load leaves the chapter up, and comes when the signal is back", async ({
  store,
  newPhone,
}) => {
  const phone = await newPhone({ serviceWorkers: "block" });
  const errors = [];
  phone.page.on("pageerror", (error) => errors.push(error));
  const book = await store.addBook({ length: 6000 });
  // The signal goes once the text is up, before the app's own files have come.
  const entry = phone.network.delay(({ url }) =>
    url.startsWith("/assets/index-"),
  );
  await phone.page.goto(`/reading/${book.id}/1`, { waitUntil: "commit" });
  await entry.arrived;
  await phone.page.route("**/assets/app-*", (route) => route.abort());
  const gaveUp = phone.page.waitForEvent(
    "console",
    (line) => line.type() === "warning",
  );
  entry.release();
  await gaveUp;
  await turn(phone);
  await phone.page.unrouteAll();
  await expect(phone.page.locator("footer")).toHaveCSS("position", "fixed");
  await phone.sync();
  expect(errors).toEqual([]);

  phone.network.set("offline");
  await openMenu(phone);
  await expect(phone.page.getByText("This needs a connection.")).toBeVisible();
  await turn(phone);
  phone.network.set("online");
  await openMenu(phone);
  await expect(button(phone, "Display")).toBeVisible();
});

test("search fetches the chapters that it lacks, and what was typed outlives Back", async ({
  store,
  phone,
}) => {
  const book = await store.addBook({ chapters: 30, free: 30 });
  const { page } = phone;
  await read(phone, book, 1);
  await openTool(phone, "Search");
  await page.getByRole("searchbox").fill("text of tides 27");
  await button(phone, /^Download the rest/).click();
  await page.getByRole("listitem").getByRole("button").click();
  await expect(chapterText(phone).locator("mark")).toHaveText(
    "text-of-Tides-27",
  );

  await page.goto("/search?q=embers");
  await page.getByRole("searchbox").fill("tides");
  await page.getByRole("link", { name: /Tides/ }).click();
  await page.goBack();
  await expect(page.getByRole("searchbox")).toHaveValue("tides");
});

test("the second half of a double tap does not land on what the first uncovered", async ({
  store,
  phone,
}) => {
  const book = await store.addBook({ free: 20, length: 6000 });
  const { page } = phone;
  await readAsRegular(phone, book, 1);
  const words = await turn(phone);
  await read(phone, book, 3);
  await button(phone, "Back to my place").dblclick({ delay: 120 });
  await expectWords(phone).toBe(words);
  await expect(button(phone, "Display")).toBeHidden();

  await openTool(phone, "Search");
  await page.getByRole("searchbox").fill("text of tides 3");
  const hit = page.getByRole("listitem").getByRole("button");
  await hit.hover({ position: { x: 320, y: 10 } });
  await page.mouse.down();
  await page.mouse.up();
  await expectChapter(phone, 3);
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await turn(phone);
  expect(await turn(phone, "previous")).toContain("Chapter 3");
});
