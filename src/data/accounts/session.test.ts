import { del, get } from "idb-keyval";
import { expect, test } from "vitest";
import { openTab, readyDevice } from "../../../tests/kit/server/device.ts";
import { openSite } from "../../../tests/kit/server/site.ts";
import { Refused, Unreachable } from "../network/failures.ts";
import { currentAccountId } from "../sync/outbox.ts";
import { refreshUserInfo } from "./register.ts";
import { readSession, updateSession } from "./session.ts";

test("the session is stored encrypted, under a prefix and a key that cannot be exported", async () => {
  const device = await readyDevice(await openSite());
  const session = await readSession(device);
  expect(session).toMatchObject({
    userId: await currentAccountId(device.db),
    loginGold: 50,
    noticeGold: 10,
  });
  const [prefix, cipher] = (await get<string>("session", device.vault))!.split(
    ":",
  );
  expect(prefix).toBe("dogear1");
  expect(atob(cipher!)).not.toContain(session.fingerId);
  await expect(
    crypto.subtle.exportKey("raw", (await get("key", device.vault))!),
  ).rejects.toThrow("not extractable");
});

test("two tabs that start together share one fingerId and keep both their changes", async () => {
  const site = await openSite();
  const one = openTab(site);
  const two = openTab(site, one.browser);
  const [first, second] = await Promise.all([
    updateSession(one, { inviteCode: "pt" }),
    updateSession(two, { friendInviteCode: "7" }),
  ]);
  expect(first.fingerId).toBe(second.fingerId);
  expect(await readSession(one)).toMatchObject({
    inviteCode: "pt",
    friendInviteCode: "7",
  });
});

test("a session whose key is gone starts afresh", async () => {
  const device = openTab(await openSite());
  await updateSession(device, { inviteCode: "pt" });
  await del("key", device.vault);
  expect((await readSession(device)).inviteCode).toBe("");
});

test("isRoot is set when the server refuses user info, not when it is out of reach, and success clears it", async () => {
  const device = await readyDevice(await openSite(), { gift: { coins: 3 } });
  const { cookie } = device.browser;
  device.browser.signal = "offline";
  await expect(refreshUserInfo(device)).rejects.toThrow(Unreachable);
  expect((await readSession(device)).isRoot).toBe(0);

  Object.assign(device.browser, { signal: "online", cookie: undefined });
  await expect(refreshUserInfo(device)).rejects.toThrow(Refused);
  expect((await readSession(device)).isRoot).toBe(1);

  device.browser.cookie = cookie;
  await refreshUserInfo(device);
  expect(await readSession(device)).toMatchObject({ isRoot: 0 });
});
