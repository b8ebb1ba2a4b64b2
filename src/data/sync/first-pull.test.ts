import { expect, test } from "vitest";
import {
  newBrowser,
  openTab,
  readyDevice,
} from "../../../tests/kit/server/device.ts";
import { addLargeLibrary } from "../../../tests/kit/server/large-library.ts";
import { openSite } from "../../../tests/kit/server/site.ts";
import { readMeta } from "../database.ts";
import { setOnShelf } from "../library/commands.ts";
import { historyBooks, shelfBooks } from "../library/lists.ts";
import { currentAccountId } from "./outbox.ts";
import { sync } from "./sync.ts";

test("a first pull comes in pages, the current books first, and outlives lost replies and a closed tab", async () => {
  const site = await openSite();
  const phone = await readyDevice(site);
  const ids = await addLargeLibrary(
    site.services,
    await currentAccountId(phone.db),
    { books: 300, unlocksEach: 7 },
  );
  const browser = newBrowser(phone.browser.cookie);
  const first = openTab(site, browser);
  await sync(first);
  expect((await historyBooks(first.db, 3)).map(({ bookId }) => bookId)).toEqual(
    ids.slice(0, 3),
  );
  expect(await first.db.unlocks.where({ bookId: ids[0] }).count()).toBe(7);
  expect(await first.db.shelf.count()).toBeLessThan(100);

  await setOnShelf(phone, ids[1], false);
  await sync(phone);
  const tab = openTab(site, browser);
  while (await readMeta(tab.db, "backlog")) {
    browser.signal = "loses-replies";
    await expect(sync(tab)).rejects.toThrow();
    browser.signal = "online";
    await sync(tab);
  }
  expect(await tab.db.unlocks.count()).toBe(2100);
  const shelf = await shelfBooks(tab.db);
  expect(shelf.map(({ bookId }) => bookId)).toEqual(ids.toSpliced(1, 1));
  expect(await shelfBooks(tab.db, 48)).toEqual(shelf.slice(0, 48));
  for (const { answer } of browser.exchanges)
    expect(answer.body.length).toBeLessThan(150_000);
});
