import { expect, test } from "../kit/index.ts";
import { button, expectBalance, readAndSync } from "./steps.ts";

test.use({ storeOptions: { env: { DOGEAR_HOUSE_ADS: "1" } } });

const MARKUP = `<img src=x onerror=alert(1)> ${"w".repeat(200)}`;

async function write(phone, label, text) {
  const field = phone.page.getByRole("textbox", { name: label });
  await field.fill(text);
  await button(phone, "Send").last().click();
  await expect(field).toHaveValue("");
}

test("a comment, a reply, a like and a support message made offline arrive once and in order, with no other origin asked", async ({
  store,
  phone,
  newPhone,
}) => {
  const origins = new Set();
  phone.context.on("request", (request) =>
    origins.add(new URL(request.url()).origin),
  );
  const { page } = phone;
  const book = await store.addBook();
  await readAndSync(phone, book, 1);
  await phone.installed();
  phone.network.set("offline");

  await page.goto(`/comments?bookId=${book.id}`);
  await write(phone, "Write a comment", MARKUP);
  await button(phone, "Like").click();
  await button(phone, "Reply").click();
  await write(phone, "Write a reply", "First");
  await write(phone, "Write a reply", "Second");
  await page.goto("/customerService");
  await write(phone, "Write a message", "Where are my coins?");
  phone.network.set("lose-next-reply");
  await phone.sync();

  const other = await newPhone();
  await other.page.goto(`/bookInfo/${book.id}`);
  await expect(other.page.getByText(MARKUP)).toHaveCount(1);
  await expect(button(other, "Like 1")).toBeVisible();
  expect(
    await other.page.evaluate(() => document.documentElement.scrollWidth),
  ).toBe(390);
  await button(other, "2 replies").click();
  await expect(other.page.getByRole("dialog").getByRole("listitem")).toHaveText(
    [/<img/, /First/, /Second/],
  );

  await store.dogear(
    "support",
    await phone.userId(),
    "--reply",
    "In your wallet.",
  );
  await page.goto("/Rewards");
  await expect(button(phone, "Watch")).toBeVisible();
  await page.goto("/mine");
  await expect(page.getByTestId("user-id")).toBeVisible();
  await page.evaluate(() => dispatchEvent(new Event("toggleCustomerService")));
  await button(phone, "Chat with support").click();
  await expect(page.getByRole("log").locator("p")).toHaveText([
    "Where are my coins?",
    "In your wallet.",
  ]);
  expect([...origins]).toEqual([phone.network.url]);
});

test.describe("in the demo", () => {
  test.use({ storeOptions: { demo: true } });

  test("an ad pays only when read to its end, and the top-up and install tasks pay once", async ({
    phone,
  }) => {
    const { page } = phone;
    await page.goto("/Rewards");
    await button(phone, "Watch").click();
    await button(phone, "Close").click();
    await expect(page.getByRole("dialog", { name: "No Reward" })).toContainText(
      "Not enough time to read ads",
    );
    await button(phone, "OK").click();
    await button(phone, "Watch").click();
    await button(phone, "Collect 20 bonus").click({ timeout: 60_000 });
    await button(phone, "OK").click();

    await page
      .getByRole("listitem")
      .filter({ hasText: "first top-up" })
      .getByRole("link")
      .click();
    await button(phone, /^20 coins/).click();
    await button(phone, "Pay with play money").click();
    await expect(page.getByTestId("wallet-balance").last()).toHaveText("60");
    await page.goto("/Rewards");
    await button(phone, "Collect").click();
    await button(phone, "OK").click();

    await page.addInitScript(() => (navigator.standalone = true));
    await page.goto("/home");
    await button(phone, "OK").click();
    await page.goto("/Rewards");
    await expect(page.getByText("Done", { exact: true })).toHaveCount(2);
    await expectBalance(phone, 80);
  });
});
