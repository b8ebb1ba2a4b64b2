import { expect, test } from "vitest";
import { DAY_MS } from "../../../protocol/store-day.ts";
import { addBook } from "../../../tests/kit/server/books.ts";
import { Caller, newGuest } from "../../../tests/kit/server/caller.ts";
import { openSite } from "../../../tests/kit/server/site.ts";

test.for([
  { demo: false, bonus: 0 },
  { demo: true, bonus: 20 },
])(
  "a guest starts with $bonus bonus when demo is $demo",
  async ({ demo, bonus }) => {
    const guest = await newGuest(await openSite({ demo }));
    expect((await guest.sync()).wallet).toEqual({ coins: 0, bonus });
  },
);

test("one fingerId, sent ten times at once, makes one guest with one welcome", async () => {
  const site = await openSite({ demo: true });
  const { fingerId } = new Caller(site);
  const tabs = await Promise.all(
    Array.from({ length: 10 }, () =>
      Object.assign(new Caller(site), { fingerId }).register(),
    ),
  );
  expect(new Set(tabs.map(({ userId }) => userId)).size).toBe(1);
  expect(
    await site.services.db.selectFrom("ledger").select("bonus").execute(),
  ).toEqual([{ bonus: 20 }]);
});

test("a fingerId short enough to guess is refused", async () => {
  const caller = new Caller(await openSite());
  await expect(
    caller.call("registerByFingerId", { fingerId: "1234" }),
  ).rejects.toThrow("invalid");
});

test("the cookie is HttpOnly, Lax and good for 400 days, and sync renews it", async () => {
  const guest = new Caller(await openSite());
  const { headers } = await guest.send("registerByFingerId", {
    fingerId: guest.fingerId,
  });
  expect(headers["set-cookie"]?.split("; ").slice(1).sort()).toEqual([
    "HttpOnly",
    "Max-Age=34560000",
    "Path=/",
    "SameSite=Lax",
  ]);
  const { userId: accountId, deviceId, cursor } = await guest.register();
  const synced = await guest.send("sync", {
    accountId,
    deviceId,
    cursor,
    entries: [],
  });
  expect(synced.headers["set-cookie"]).toBe(headers["set-cookie"]);
});

test("the cookie is Secure behind a trusted HTTPS proxy", async () => {
  const guest = new Caller(
    await openSite({ env: { DOGEAR_TRUST_PROXY: "1" } }),
  );
  const { headers } = await guest.send(
    "registerByFingerId",
    { fingerId: guest.fingerId },
    { "x-forwarded-proto": "https" },
  );
  expect(headers["set-cookie"]).toContain("; Secure");
});

test("a cookie beats another guest's fingerId, which still opens that guest", async () => {
  const site = await openSite();
  const [ann, bo] = [await newGuest(site), await newGuest(site)];
  const { fingerId } = bo;
  expect((await ann.call("registerByFingerId", { fingerId })).userId).toBe(
    ann.userId,
  );
  expect(
    (await new Caller(site).call("registerByFingerId", { fingerId })).userId,
  ).toBe(bo.userId);
});

test("a userId in a request proves nothing", async () => {
  const site = await openSite();
  const book = await addBook(site.services);
  const { userId } = await newGuest(site, { coins: 9 });
  const other = await newGuest(site);
  const unlock = { userId, chapterId: book.chapter(3).id, maxPrice: 1 };
  await expect(new Caller(site).call("userInfo", { userId })).rejects.toThrow(
    "no-session",
  );
  await expect(other.call("unlockChapterByGold", unlock)).rejects.toThrow(
    "not-enough-coins",
  );
  await expect(other.call("user", { path: userId })).rejects.toThrow(
    "not-found",
  );
  expect((await other.call("userInfo", { userId })).user).toMatchObject({
    userId: other.userId,
    coins: 0,
  });
  await expect(Object.assign(other, { userId }).sync()).rejects.toThrow(
    "other-account",
  );
});

test("user info gives the wallet, the account's age and isRoot, by POST or by path", async () => {
  const site = await openSite();
  const guest = await newGuest(site, { coins: 7, bonus: 2 });
  site.clock.now += 3 * DAY_MS;
  const info = await guest.call("userInfo", {});
  expect(info).toMatchObject({
    regDay: 3,
    user: { userGold: 9, coins: 7, bonus: 2, isRoot: 0, isLogin: 0 },
  });
  expect(await guest.call("user", { path: "me" })).toEqual(info);
  expect(await guest.call("user", { path: guest.userId })).toEqual(info);
});

test.for([
  ["no custom header", { "dogear-client": "" }],
  ["a foreign Origin", { origin: "https://elsewhere.example" }],
  ["an opaque Origin", { origin: "null" }],
  [
    "the browser's word that it is cross-site",
    { "sec-fetch-site": "cross-site" },
  ],
] as const)(
  "an unlock with %s is refused and costs nothing",
  async ([, headers]) => {
    const site = await openSite();
    const book = await addBook(site.services);
    const guest = await newGuest(site, { coins: 1 });
    const unlock = { chapterId: book.chapter(3).id, maxPrice: 1 };
    expect(
      (await guest.send("unlockChapterByGold", unlock, headers)).status,
    ).toBe(403);
    const ownSite = { host: "books.example", origin: "https://books.example" };
    expect((await guest.call("goldIndex", {}, ownSite)).user.coins).toBe(1);
  },
);

test("a call outside the envelope is refused, but for the payment configuration", async () => {
  const caller = new Caller(await openSite());
  const init = { headers: { "dogear-client": "1" } };
  expect(
    (await caller.get("/novel-api/api/security/config", init)).status,
  ).toBe(400);
  expect(
    (await caller.get("/novel-api/api/v1/payment/config", init)).status,
  ).toBe(200);
});
