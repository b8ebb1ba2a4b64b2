import { expect, test } from "../kit/index.ts";
import { expectChapter, expectStored, readAndSync } from "./steps.ts";

test("a paywall shows the first lines and every price, a ticket opens it with no signal, and a voucher's link pays for the next", async ({
  store,
  phone,
}) => {
  const { page } = phone;
  const book = await store.addBook();
  await store.dogear(
    "edit",
    book.id,
    "--wait-hours",
    "24",
    "--bulk-percent",
    "20",
  );
  await readAndSync(phone, book, 2);
  await phone.installed();
  await expectStored(phone, "loanTexts").toBeGreaterThan(0);
  phone.network.set("offline");
  await page.goto(`/reading/${book.id}/3`);
  const paywall = page.getByTestId("paywall");
  await expect(paywall).toContainText("text-of-Tides-3.");
  await expect(
    paywall.getByRole("button", { name: "Unlock next 10 for 8 coins" }),
  ).toBeVisible();
  await paywall.getByRole("button", { name: /^Read free/ }).click();
  await expectChapter(phone, 3);
  phone.network.set("online");
  await phone.sync();

  await page.goto(`/reading/${book.id}/9`);
  await paywall.getByRole("link", { name: "Go to “Chapter 4”" }).click();
  await expect(paywall.getByRole("timer")).toContainText(/comes in 2[34]/);

  const [{ code }] = await store.dogear("voucher", "create", "--coins", "7");
  const { coins } = await store.user(await phone.userId());
  await page.goto(`/redeem?code=${code.toLowerCase()}`);
  await page.getByRole("button", { name: "Redeem" }).dblclick();
  await expect(page.getByRole("heading", { name: "7 coins" })).toBeVisible();
  expect(await store.user(await phone.userId())).toMatchObject({
    coins: coins + 7,
    unlocked: 1,
  });
});
