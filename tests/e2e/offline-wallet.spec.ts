import { findChromium } from "../kit/chromium.js";
import { expect, replyText, test } from "../kit/index.ts";
import { chaptersIn } from "../kit/server/books.ts";
import { accessFaults } from "./access/inspect.ts";
import {
  button,
  chapterText,
  expectBalance,
  expectChapter,
  expectStored,
  read,
  readWithCoins,
  turnTo,
  unlockButton,
  visitChapter,
} from "./steps.ts";

const carriesUnlock = ({ call }) =>
  call?.name === "sync" &&
  call.request.entries.some(({ kind }) => kind === "unlock");

const unlocksSent = ({ network }) =>
  network
    .calls("sync")
    .flatMap(({ request }) => request.entries)
    .filter(({ kind }) => kind === "unlock");

test("three unlocks and a check-in made with no server are each counted once", async ({
  store,
  phone,
}) => {
  const book = await store.addBook({ length: 300 });
  const userId = await readWithCoins(phone, store, book, 5);
  await expectStored(phone, "loanTexts").toBe(5);
  await phone.installed();
  await store.stop();

  for (const number of [3, 4, 5]) {
    await turnTo(phone, number);
    await unlockButton(phone).click();
    await expectChapter(phone, number);
  }
  await phone.page.goto("/Rewards");
  await button(phone, "Check in").click();
  await expect(phone.page.getByText("Checked in.")).toBeVisible();

  await phone.restart();
  await read(phone, book, 5);
  await phone.page.goto("/mine");
  const status = phone.page.getByTestId("sync-status");
  await expect(status).toHaveAttribute("data-pending", /^[1-9]/);
  expect(await store.user(userId)).toMatchObject({ coins: 5, unlocked: 0 });

  // With no nudge: the app's own retries must find the server.
  await store.start();
  await expect(status).toHaveAttribute("data-pending", "0", {
    timeout: 45_000,
  });
  await expectBalance(phone, 7);
  expect(await store.user(userId)).toMatchObject({
    coins: 2,
    bonus: 5,
    unlocked: 3,
  });
  expect(await store.audit()).toMatchObject({ ok: true });
});

test("a double tap whose reply is lost is charged once", async ({
  store,
  phone,
}) => {
  const book = await store.addBook();
  const userId = await readWithCoins(phone, store, book, 5);
  await phone.installed();
  await visitChapter(phone, book, 3);
  const lost = phone.network.loseReply(carriesUnlock);
  await unlockButton(phone).evaluate((unlock) => {
    unlock.click();
    unlock.click();
  });
  await lost;
  await store.kill();
  await expectBalance(phone, 4);
  await store.start();
  await phone.sync();

  const ids = unlocksSent(phone).map(({ id }) => id);
  expect(ids.length).toBeGreaterThan(1);
  expect(new Set(ids).size).toBe(1);
  await expectBalance(phone, 4);
  expect(await store.user(userId)).toMatchObject({ coins: 4, unlocked: 1 });
});

test("two tabs with no Web Locks that flush together are charged once", async ({
  store,
  newPhone,
}) => {
  const phone = await newPhone({
    beforeApp: () => delete Navigator.prototype.locks,
  });
  const book = await store.addBook();
  const userId = await readWithCoins(phone, store, book, 5);
  await visitChapter(phone, book, 3);
  const other = await phone.context.newPage();
  await other.goto("/mine");
  await expect(other.getByTestId("wallet-balance")).toHaveText("5");

  const sends = [
    phone.network.delay(carriesUnlock),
    phone.network.delay(carriesUnlock),
  ];
  await unlockButton(phone).click();
  await Promise.all(sends.map(({ arrived }) => arrived));
  for (const { release } of sends) release();
  await phone.sync();
  await expect(other.getByTestId("wallet-balance")).toHaveText("4");
  expect(await store.user(userId)).toMatchObject({ coins: 4, unlocked: 1 });
});

test("of two offline phones that spend the last coin, one is undone and told", async ({
  store,
  phone,
  newPhone,
}) => {
  const [tides, dunes] = [
    await store.addBook(),
    await store.addBook({ title: "Dunes" }),
  ];
  const userId = await readWithCoins(phone, store, tides, 1);
  const other = await newPhone({ sameAccountAs: phone });
  await visitChapter(other, dunes, 3);
  await expectStored(other, "loanTexts").toBe(2);
  await visitChapter(phone, tides, 3);

  for (const each of [phone, other]) {
    await expect(unlockButton(each)).toBeVisible();
    each.network.set("offline");
  }
  for (const each of [phone, other]) {
    await unlockButton(each).click();
    await expectChapter(each, 3);
  }
  for (const each of [phone, other]) {
    each.network.set("online");
    await each.sync();
  }

  await expectChapter(phone, 3);
  await expect(other.page.getByRole("dialog")).toContainText("Dunes");
  expect(await accessFaults(other.page)).toEqual([]);
  await button(other, "OK").click();
  await expect(other.page.getByTestId("paywall")).toContainText("Chapter 3");
  await expect(chapterText(other)).toHaveCount(0);
  await expectBalance(other, 0);
  expect(await store.user(userId)).toMatchObject({ coins: 0, unlocked: 1 });
});

test("an unlock queued before a price rise is refused, and costs nothing", async ({
  store,
  phone,
}) => {
  const book = await store.addBook();
  const userId = await readWithCoins(phone, store, book, 5);
  await visitChapter(phone, book, 3);
  await expectStored(phone, "loanTexts").toBe(5);
  await expect(unlockButton(phone)).toBeVisible();
  phone.network.set("offline");
  await unlockButton(phone).click();
  await expectChapter(phone, 3);
  await store.addBook({ price: 3 });

  phone.network.set("online");
  await phone.sync();
  await expect(phone.page.getByRole("dialog")).toContainText("price");
  await button(phone, "OK").click();
  await expect(unlockButton(phone)).toHaveText("Unlock for 3 coins");
  expect(await store.user(userId)).toMatchObject({ coins: 5, unlocked: 0 });
});

test("the service worker delivers an unlock after the page has closed", async ({
  store,
  newPhone,
}) => {
  const phone = await newPhone({ executablePath: findChromium() });
  const book = await store.addBook();
  const userId = await readWithCoins(phone, store, book, 5);
  await phone.installed();
  await expectStored(phone, "loanTexts").toBe(5);
  await phone.context.setOffline(true);
  await visitChapter(phone, book, 3);
  await unlockButton(phone).click();
  await expectChapter(phone, 3);
  await expect
    .poll(() =>
      phone.page.evaluate(async () =>
        (await navigator.serviceWorker.ready).sync.getTags(),
      ),
    )
    .toHaveLength(1);
  await phone.page.goto("about:blank");
  expect(await store.user(userId)).toMatchObject({ unlocked: 0 });

  await phone.context.setOffline(false);
  await expect
    .poll(() => store.user(userId))
    .toMatchObject({ coins: 4, unlocked: 1 });
});

test("no locked text beyond the loans is sent, and a loan is stored encrypted", async ({
  store,
  phone,
}) => {
  const book = await store.addBook();
  await readWithCoins(phone, store, book, 2);
  await expectStored(phone, "loanTexts").toBe(2);
  await expectStored(phone, "chapters").toBe(2);
  const sent = phone.network.exchanges.flatMap(({ reply }) =>
    reply ? chaptersIn(replyText(reply)) : [],
  );
  expect(new Set(sent.map(({ number }) => number))).toEqual(
    new Set([1, 2, 3, 4]),
  );
  const stored = JSON.stringify([
    await phone.table("chapters"),
    await phone.table("loanTexts"),
  ]);
  expect(chaptersIn(stored).filter(({ number }) => number > 2)).toEqual([]);
});
