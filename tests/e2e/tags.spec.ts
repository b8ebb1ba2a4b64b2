import { expect, test } from "../kit/index.ts";
import { standInForTags, TAG_SETTINGS } from "../stand-ins/tags.ts";
import { button, readAndSync } from "./steps.ts";

test.use({ storeOptions: { demo: true, env: TAG_SETTINGS } });

test("other companies' scripts wait for consent, count each event once, and see no text or reader's id", async ({
  store,
  newPhone,
}) => {
  const phone = await newPhone({ serviceWorkers: "block" });
  const { page } = phone;
  const seen = await standInForTags(phone.context);
  await readAndSync(phone, await store.addBook(), 1);
  await page.goto("/Rewards");
  await expect(button(phone, "Watch")).toBeVisible();
  expect(seen.requests).toBe(0);

  await button(phone, "Allow").click();
  await expect(page.getByText("A display ad")).toBeVisible();
  await button(phone, "Watch").click();
  await expect(page.getByRole("dialog", { name: "No Reward" })).toBeVisible();

  const tracked = () =>
    seen.pixelCalls.map((call) => [call.ev, call["cd[value]"]]);
  await page.goto("/topup");
  await button(phone, /^20 coins/).click();
  await button(phone, "Pay with play money").click();
  await expect.poll(tracked).toHaveLength(2);
  phone.network.forget();
  await page.goto("/mine");
  await expect
    .poll(() => phone.network.calls("recentConversions")[0]?.reply)
    .toBeDefined();

  // Sentry's own client reports this, and a replay with it.
  const replay = () =>
    seen.sentryEnvelopes.find((envelope) =>
      envelope.includes("replay_recording"),
    );
  await expect
    .poll(
      async () => {
        await page.evaluate(() =>
          dispatchEvent(
            new ErrorEvent("error", {
              error: new Error("A fault"),
              message: "A fault",
            }),
          ),
        );
        return replay();
      },
      { intervals: [1000], timeout: 40_000 },
    )
    .toBeDefined();
  expect(replay()).not.toContain("Coin history");
  const { origin, searchParams } = new URL(page.url());
  const sent = JSON.stringify(seen);
  expect(sent).not.toContain(await phone.userId());
  expect(sent).not.toContain(searchParams.get("inviteCode"));
  expect(sent).not.toMatch(/userId=|inviteCode=/);
  const [, , event, header, ...recording] = replay().split("\n");
  expect(JSON.parse(event).urls[0]).toBe(`${origin}/mine`);
  expect(JSON.parse(header).length).toBe(
    Buffer.byteLength(recording.join("\n")),
  );
  expect(JSON.parse(recording[1])).not.toHaveLength(0);
  expect(seen.pixelCalls[0].fbp).toMatch(/^fb\.1\.\d+\.\d+$/);
  expect(tracked()).toEqual([
    ["ViewContent", undefined],
    ["Purchase", "1.99"],
  ]);
});
