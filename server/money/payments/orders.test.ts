import { expect, test } from "vitest";
import { newGuest } from "../../../tests/kit/server/caller.ts";
import { openSite } from "../../../tests/kit/server/site.ts";

const orderId = "order-1";

test("an order credits its first pack once, however often and in whatever order it is settled", async () => {
  const guest = await newGuest(await openSite({ demo: true }));
  await guest.call("demoPay", { orderId, packId: "coins-50" });
  await guest.call("demoPay", { orderId, packId: "coins-300" });
  await guest.call("demoSettle", { orderId, outcome: "failed" });
  expect((await guest.sync()).wallet).toEqual({ coins: 0, bonus: 20 });

  await Promise.all(
    [1, 2, 3, 4].map(() =>
      guest.call("demoSettle", { orderId, outcome: "paid" }),
    ),
  );
  await guest.call("demoSettle", { orderId, outcome: "failed" });
  expect((await guest.call("orderInfo", { orderId })).status).toBe("paid");
  expect((await guest.sync()).wallet).toEqual({ coins: 50, bonus: 25 });
});

test("an order is hidden from every other account", async () => {
  const site = await openSite({ demo: true });
  await (await newGuest(site)).call("demoPay", { orderId, packId: "coins-20" });
  const other = await newGuest(site);
  await expect(other.call("orderInfo", { orderId })).rejects.toThrow(
    "not-found",
  );
  await expect(
    other.call("demoSettle", { orderId, outcome: "paid" }),
  ).rejects.toThrow("not-found");
});

test("there is no play money outside the demo", async () => {
  const guest = await newGuest(await openSite());
  expect(await guest.call("paymentConfig", {})).toMatchObject({
    providers: [],
  });
  await expect(
    guest.call("demoPay", { orderId, packId: "coins-20" }),
  ).rejects.toThrow("not-found");
});
