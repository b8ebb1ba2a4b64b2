import { expect, test } from "vitest";
import { DAY_MS } from "../../../protocol/store-day.ts";
import { addBook } from "../../../tests/kit/server/books.ts";
import { newGuest, placeOf } from "../../../tests/kit/server/caller.ts";
import { openSite } from "../../../tests/kit/server/site.ts";
import { runDueJobs } from "../../core/jobs/run.ts";
import { sweep } from "./sweep.ts";

test("old logs and idle guests with nothing go, and everyone else stays", async () => {
  const site = await openSite();
  const { services, clock } = site;
  const idle = await newGuest(site);
  await idle.call("activityLog", { msg: "old" });
  const reader = await newGuest(site);
  await reader.do(placeOf(await addBook(services), 1));
  const saver = await newGuest(site, { bonus: 1 });
  const browser = await newGuest(site);
  clock.now += 90 * DAY_MS;
  await browser.call("activityLog", { msg: "recent" });
  const newcomer = await newGuest(site);

  await sweep(services);
  clock.now += DAY_MS;
  await runDueJobs(services, expect.unreachable);
  const accounts = await services.db
    .selectFrom("accounts")
    .select("id")
    .execute();
  expect(new Set(accounts.map(({ id }) => id))).toEqual(
    new Set([reader, saver, browser, newcomer].map(({ userId }) => userId)),
  );
  expect(
    await services.db.selectFrom("logs").select("account_id").execute(),
  ).toEqual([{ account_id: browser.userId }]);
  expect((await (await idle.register()).sync()).wallet.coins).toBe(0);
});
