import { expect, test } from "vitest";
import { addBook } from "../../../tests/kit/server/books.ts";
import {
  Caller,
  newGuest,
  openOf,
  unlockOf,
} from "../../../tests/kit/server/caller.ts";
import { openSite } from "../../../tests/kit/server/site.ts";
import { OPERATOR } from "../../core/actor.ts";
import { createVouchers } from "../../money/vouchers/batches.ts";
import { reportPage } from "./page.ts";
import { type SectionName, SECTIONS } from "./sections.ts";

test("the report adds up what readers spent, read and paid", async () => {
  const site = await openSite();
  const { services, clock } = site;
  const tides = await addBook(services, { chapters: 4, price: 2 });
  const reefs = await addBook(services, { title: "<b>Reefs", chapters: 3 });
  const fromAd = new Caller(site);
  const { fingerId } = fromAd;
  const { userId } = await fromAd.call("registerByFingerId", {
    fingerId,
    source: "facebook",
    campaign: "spring",
  });
  fromAd.userId = userId;
  await site.grant(userId, { coins: 9, bonus: 1 });
  await fromAd.do(unlockOf(tides, 3), unlockOf(tides, 4), openOf(tides, 4));
  const order = {
    account_id: userId,
    buyer_id: userId,
    status: "paid",
    pack_id: "p",
    coins: 1,
    bonus: 0,
    money: 499,
    currency: "USD",
    created_at: clock.now,
  };
  await services.db
    .insertInto("orders")
    .values([
      { ...order, id: "a", provider: "stripe", taken_money: 100 },
      {
        ...order,
        id: "b",
        provider: "stripe",
        taken_money: 0,
        status: "failed",
      },
    ] as never)
    .execute();
  clock.now += 1000;
  await (
    await newGuest(site, { coins: 1 })
  ).do(unlockOf(reefs, 3), openOf(tides, 2));

  const rows = (name: SectionName, from = 0) =>
    SECTIONS[name].rows(services, { from, until: clock.now + 1 });
  expect(await rows("sales")).toEqual([
    { currency: "USD", orders: 1, paid: 4.99, refunded: 1, net: 3.99 },
  ]);
  expect(await rows("books")).toMatchObject([
    { title: "Tides", unlocks: 2, buyers: 1, coins: 3, bonus: 1, percent: 0 },
    { title: "<b>Reefs", coins: 1, money: "" },
  ]);
  expect(await rows("books", clock.now)).toMatchObject([{ id: reefs.id }]);
  expect(await rows("authors")).toMatchObject([
    { author: "A. Writer", buyers: 2, coins: 4 },
  ]);
  expect((await rows("readers"))[0]).toMatchObject({
    title: "Tides",
    readers: 2,
  });
  expect((await rows("retention")).map(({ percent }) => percent)).toEqual([
    100, 100, 50, 50,
  ]);
  expect(await rows("campaigns")).toEqual([
    { source: "(none)", campaign: "", arrivals: 1, payers: 0, net: "" },
    {
      source: "facebook",
      campaign: "spring",
      arrivals: 1,
      payers: 1,
      net: "3.99 USD",
    },
  ]);
  const page = reportPage("", [["books", await rows("books")]]);
  expect(page).toContain("Reefs");
  expect(page).not.toContain("<b>");
});

test("a sold batch of vouchers is one sale, however many are redeemed", async () => {
  const site = await openSite();
  const { services, clock } = site;
  const batch = { coins: 50, count: 3, price: "4.00", currency: "USD" };
  const [{ code }] = await createVouchers(services, OPERATOR, batch);
  await (await newGuest(site)).call("redeemVoucher", { code });
  expect(
    await SECTIONS.sales.rows(services, { from: 0, until: clock.now + 1 }),
  ).toEqual([{ currency: "USD", orders: 1, paid: 12, refunded: 0, net: 12 }]);
});
