import { sql } from "kysely";
import { expect, test } from "vitest";
import { HOUR_MS } from "../../../protocol/store-day.ts";
import { Caller, newGuest } from "../../../tests/kit/server/caller.ts";
import { openSite } from "../../../tests/kit/server/site.ts";
import { openConnectedSite } from "../../../tests/stand-ins/connected-site.ts";
import { CODE_LIFE_MS, CODE_TRIES } from "../../readers/sign-in/codes.ts";
import { LIMITS } from "../../readers/sign-in/limits.ts";

const email = "ann@example.com";
const password = "open sesame";
const userOf = async (caller) => (await caller.call("userInfo", {})).user;

test("a store with nothing set up offers no way to sign in", async () => {
  const guest = await newGuest(await openSite());
  expect(await guest.call("signInMethods", {})).toEqual({ methods: [] });
  await expect(guest.call("sendCodeByEmail", { email })).rejects.toThrow(
    "not-found",
  );
  await expect(
    guest.call("beginSignIn", { provider: "google" }),
  ).rejects.toThrow("not-found");
});

test("a first sign-in keeps the guest, pays 50 once, and shuts out its old cookie and fingerId", async () => {
  const site = await openConnectedSite();
  const ann = await newGuest(site, { coins: 7 });
  const { cookie, fingerId, userId } = ann;
  await site.signIn(ann, " Ann@Example.com", password);
  await site.signIn(ann, email);
  expect(await userOf(ann)).toMatchObject({
    userId,
    email,
    isLogin: 1,
    coins: 7,
    bonus: 50,
  });

  const thief = Object.assign(new Caller(site), { cookie, fingerId });
  await expect(userOf(thief)).rejects.toThrow("no-session");
  expect((await thief.register()).userId).not.toBe(userId);
  const [identity] = await site.services.db
    .selectFrom("identities")
    .selectAll()
    .execute();
  expect(identity.password_hash).toMatch(/^\$argon2id\$/);
});

test("a code works once, for its own address, for ten minutes and five tries", async () => {
  const site = await openConnectedSite();
  const guest = await newGuest(site);
  const enter = (code, address = email) =>
    guest.call("registerByEmail", { email: address, code });

  const late = await site.askForCode(guest, email);
  await expect(enter(late, "bo@example.com")).rejects.toThrow("wrong-code");
  site.clock.now += CODE_LIFE_MS;
  await expect(enter(late)).rejects.toThrow("wrong-code");

  const guessed = await site.askForCode(guest, email);
  await Promise.allSettled(
    Array.from({ length: CODE_TRIES }, () => enter("x")),
  );
  await expect(enter(guessed)).rejects.toThrow("wrong-code");
  expect((await userOf(guest)).isLogin).toBe(0);

  const good = await site.askForCode(guest, email);
  expect((await enter(good)).loginGold).toBe(50);
  await expect(enter(good)).rejects.toThrow("wrong-code");
});

test("replies are the same for an address with an account and one without", async () => {
  const site = await openConnectedSite();
  await site.newMember(email, password);
  await site.newMember("no-password@example.com");
  const guest = await newGuest(site);
  const replies = (email) =>
    Promise.allSettled([
      guest.call("sendCodeByEmail", { email }),
      guest.call("restorePurchases", { email }),
      guest.call("loginByEmail", { email, password: "a wrong one" }),
      guest.call("resetPassword", { email, password, code: "x" }),
    ]);
  const known = await replies(email);
  expect(known[2].reason.message).toBe("wrong-password");
  expect(await replies("nobody@example.com")).toEqual(known);
  expect(await replies("no-password@example.com")).toEqual(known);
});

test("a reset ends the other sign-ins and the old password, and signing out ends only its own", async () => {
  const site = await openConnectedSite();
  const stolen = await site.newMember(email, password);
  const [phone, tablet] = [await newGuest(site), await newGuest(site)];
  const fresh = { email, password: "a new one" };
  await phone.call("resetPassword", {
    ...fresh,
    code: await site.askForCode(phone, email),
  });
  await expect(userOf(stolen)).rejects.toThrow("no-session");
  await expect(
    tablet.call("loginByEmail", { email, password }),
  ).rejects.toThrow("wrong-password");

  await tablet.call("loginByEmail", fresh);
  await tablet.call("signOut", {});
  await expect(userOf(tablet)).rejects.toThrow("no-session");
  expect((await userOf(phone)).userId).toBe(stolen.userId);
});

test.for([
  { email: "ann@example" },
  { email: "ann@example.com, bo@example.com" },
  { email: "ann@example.com\r\nBcc: bo@example.com" },
  { password: "12345" },
  { password: "x".repeat(33) },
])("%j is refused", async (wrong) => {
  const guest = await newGuest(await openSite());
  await expect(
    guest.call("loginByEmail", { email, password, ...wrong }),
  ).rejects.toThrow("invalid");
});

async function setOut(site, caller, provider) {
  const { url } = await caller.call("beginSignIn", { provider });
  return site.providers.agree(url, "Ann");
}

const callOf = { google: "registerByGoogle", facebook: "registerByFacebook" };

test.for(["google", "facebook"])(
  "%s opens the same account twice, only in the browser that set out, and can join an account",
  async (provider) => {
    const site = await openConnectedSite();
    const ann = await site.newMember(email);
    const [second, victim] = [await newGuest(site), await newGuest(site)];
    await expect(
      victim.call(callOf[provider], await setOut(site, ann, provider)),
    ).rejects.toThrow("expired");

    for (const caller of [ann, second]) {
      const answer = await setOut(site, caller, provider);
      await caller.call(callOf[provider], answer);
      await expect(caller.call(callOf[provider], answer)).rejects.toThrow(
        "expired",
      );
    }
    expect(await userOf(second)).toMatchObject({
      userId: ann.userId,
      bonus: 50,
      methods: ["email", provider],
    });
  },
);

test("a token that is not for us, not the provider's or not fresh signs nobody in", async () => {
  const site = await openConnectedSite();
  const guest = await newGuest(site);
  for (const [provider, flaws] of [
    ["google", { aud: "another-app" }],
    ["google", { iss: "https://elsewhere.example" }],
    ["google", { exp: 1 }],
    ["google", { nonce: "another" }],
    ["google", { key: "stranger" }],
    ["facebook", { app_id: "another-app" }],
    ["facebook", { is_valid: false }],
  ]) {
    site.providers.flaws = flaws;
    await expect(
      guest.call(callOf[provider], await setOut(site, guest, provider)),
    ).rejects.toThrow("not-vouched-for");
  }
  expect((await userOf(guest)).isLogin).toBe(0);
});

test("guessing and mail-bombing are stopped by address, from any number of guests", async () => {
  const site = await openConnectedSite();
  await site.newMember(email, password);
  const anyone = async (name, request) =>
    (await newGuest(site)).call(name, request);
  for (let tries = 0; tries < LIMITS.passwordsByAddress.most; tries++)
    await expect(
      anyone("loginByEmail", { email, password: "a guess" }),
    ).rejects.toThrow("wrong-password");
  await expect(anyone("loginByEmail", { email, password })).rejects.toThrow(
    "too-often",
  );
  for (let mails = 1; mails < LIMITS.mailsByAddress.most; mails++)
    await anyone("sendCodeByEmail", { email });
  await expect(anyone("sendCodeByEmail", { email })).rejects.toThrow(
    "too-often",
  );

  site.clock.now += HOUR_MS;
  await anyone("loginByEmail", { email, password });
});

test("a thousand readers behind one address all sign in, while a flood from it is stopped", async () => {
  const site = await openConnectedSite({ DOGEAR_TRUST_PROXY: "1" });
  const { db } = site.services;
  if (!site.services.settings.databaseUrl)
    await sql`pragma synchronous = off`.execute(db);
  for (let reader = 0; reader < 1000; reader++) {
    const guest = await newGuest(site);
    const email = `reader-${reader}@example.com`;
    await guest.call("sendCodeByEmail", { email });
    const mail = await db
      .deleteFrom("jobs")
      .returning("payload")
      .executeTakeFirst();
    const code = JSON.parse(mail.payload).subject.slice(0, 6);
    await guest.call("registerByEmail", { email, code });
  }

  await db
    .updateTable("rate_limits")
    .set({ used: LIMITS.guestsByNetwork.most })
    .execute();
  const from = (addresses) => {
    const caller = new Caller(site);
    return caller.call(
      "registerByFingerId",
      { fingerId: caller.fingerId },
      { "x-forwarded-for": addresses },
    );
  };
  await expect(from("203.0.113.9, 127.0.0.1")).rejects.toThrow("too-often");
  await from("203.0.113.9");
});
