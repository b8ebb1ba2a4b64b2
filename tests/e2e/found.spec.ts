import { expect } from "../kit/index.ts";
import { test } from "../stand-ins/fixtures.ts";
import { standInForStripeJs } from "../stand-ins/stripe-script.ts";
import { standInForTags } from "../stand-ins/tags.ts";
import { button, expectChapter, follow } from "./steps.ts";

test("home and a book's page keep their content for a crawler that obeys robots.txt, and hand over to the app without a shift", async ({
  store,
  newPhone,
}) => {
  const book = await store.addBook();
  const crawler = await newPhone({ serviceWorkers: "block" });
  await crawler.context.route("**/novel-api/**", (route) => route.abort());
  await crawler.page.goto("/home");
  await crawler.page.getByText("No connection").waitFor({ state: "attached" });
  await crawler.page.getByRole("link", { name: /Tides/ }).first().click();
  await crawler.page.getByText("No connection").waitFor({ state: "attached" });
  await expect(
    crawler.page.getByRole("link", { name: "Start reading" }),
  ).toBeVisible();

  const { page } = await newPhone({ serviceWorkers: "block" });
  for (const path of [`/bookInfo/${book.id}`, "/home"]) {
    await page.goto(path);
    await expect(page.locator("#prerendered")).toHaveCount(0);
    const shift = await page.evaluate(() => {
      const observer = new PerformanceObserver(() => {});
      observer.observe({ type: "layout-shift", buffered: true });
      return observer.takeRecords().reduce((sum, { value }) => sum + value, 0);
    });
    expect(shift).toBeLessThan(0.05);
  }
});

test.describe(() => {
  test.use({
    storeOptions: ({ outside }, provide) =>
      provide({
        env: { ...outside.env, ...outside.liveEnv, ...outside.adNetworks.env },
      }),
  });

  test("a visitor from an ad is asked at the checkout, and their purchase counts once at each network", async ({
    store,
    newPhone,
    outside,
  }) => {
    const book = await store.addBook({ price: 5 });
    const phone = await newPhone({ serviceWorkers: "block" });
    const { page } = phone;
    const seen = await standInForTags(phone.context);
    await standInForStripeJs(phone.context, outside);
    await page.goto(
      `/anovel/${book.id}/2?fbclid=Click1&ttclid=Click2&utm_campaign=spring&utm_content=video-a`,
    );
    await expectChapter(phone, 2);
    await phone.sync();
    await expect(button(phone, "Allow")).toHaveCount(0);
    await follow(phone, `/reading/${book.id}/3`);
    await page.getByRole("link", { name: /^Top up/ }).click();
    expect(seen.requests).toBe(0);
    await button(phone, "Allow").click();
    await button(phone, /^20 coins/).click();
    await page.getByLabel("Email for your receipt").fill("ann@example.com");
    await button(phone, "Card or wallet").click();
    await page.getByLabel("Card number").fill("paid");
    await button(phone, "Pay $1.99").click();

    const { meta, tiktok } = outside.adNetworks;
    const pixel = () => seen.pixelCalls.filter(({ ev }) => ev === "Purchase");
    await expect
      .poll(() => [meta.length, tiktok.length, pixel().length])
      .toEqual([1, 1, 1]);
    await page.reload();
    await phone.sync();
    const { funnel, creatives } = await store.dogear("report");
    const purchase = {
      name: "Purchase",
      id: pixel()[0].eid,
      value: 1.99,
    };
    expect(meta).toEqual([
      { ...purchase, click: expect.stringMatching(/^fb\.1\.\d{13}\.Click1$/) },
    ]);
    expect(tiktok).toEqual([{ ...purchase, click: "Click2" }]);
    const steps = {
      source: "facebook",
      campaign: "spring",
      arrived: 1,
      read: 1,
      paywall: 1,
      checkout: 1,
      paid: 1,
    };
    expect([funnel, creatives]).toEqual([
      [steps],
      [{ ...steps, creative: "video-a" }],
    ]);
  });
});
