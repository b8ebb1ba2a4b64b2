import { expect, test } from "vitest";
import { addBook } from "../../../tests/kit/server/books.ts";
import {
  newGuest,
  refusals,
  unlockOf,
} from "../../../tests/kit/server/caller.ts";
import { openSite } from "../../../tests/kit/server/site.ts";
import { audit } from "./audit.ts";

test("bonus is spent before coins, and a free or owned chapter costs nothing", async () => {
  const site = await openSite();
  const book = await addBook(site.services, { price: 3 });
  const guest = await newGuest(site, { coins: 5, bonus: 4 });
  expect((await guest.do(unlockOf(book, 3))).wallet).toEqual({
    coins: 5,
    bonus: 1,
  });
  const reply = await guest.do(
    unlockOf(book, 4),
    unlockOf(book, 4),
    unlockOf(book, 1),
  );
  expect(reply.wallet).toEqual({ coins: 3, bonus: 0 });
  expect(refusals(reply)).toEqual([undefined, undefined, undefined]);
});

test("a price that has fallen is the one charged", async () => {
  const site = await openSite();
  const guest = await newGuest(site, { coins: 5 });
  expect(
    (await guest.do(unlockOf(await addBook(site.services), 3, 4))).wallet.coins,
  ).toBe(4);
});

test("a debt blocks spending, even of bonus", async () => {
  const site = await openSite();
  const guest = await newGuest(site, { coins: -1, bonus: 9 });
  expect(
    refusals(await guest.do(unlockOf(await addBook(site.services), 3))),
  ).toEqual(["not-enough-coins"]);
});

test("the single call charges once, and shares its receipts with sync", async () => {
  const site = await openSite();
  const book = await addBook(site.services);
  const guest = await newGuest(site);
  const entry = guest.entry(unlockOf(book, 3));
  const request = { chapterId: book.chapter(3).id, maxPrice: 1 };
  await expect(
    guest.call("unlockChapterByGold", { ...request, id: entry.id }),
  ).rejects.toThrow("not-enough-coins");
  await site.grant(guest.userId, { coins: 2 });
  expect(refusals(await guest.sync(entry))).toEqual(["not-enough-coins"]);
  await guest.call("unlockChapterByGold", request);
  expect(await guest.call("unlockChapterByGold", request)).toEqual({
    coins: 1,
    bonus: 0,
  });
});

test("200 unlocks at once against 50 coins give exactly 50 chapters", async () => {
  const site = await openSite();
  const book = await addBook(site.services, { chapters: 200, free: 0 });
  const guest = await newGuest(site, { coins: 50 });
  const replies = await Promise.all(
    book.chapters.map(({ number }) => guest.do(unlockOf(book, number))),
  );
  const answers = replies.flatMap(refusals);
  expect(answers.filter((refusal) => !refusal)).toHaveLength(50);
  expect(
    answers.filter((refusal) => refusal === "not-enough-coins"),
  ).toHaveLength(150);
  expect(
    await site.services.db.selectFrom("unlocks").selectAll().execute(),
  ).toHaveLength(50);
  expect((await guest.sync()).wallet).toEqual({ coins: 0, bonus: 0 });
  expect(await audit(site.services.db)).toEqual([]);
});
