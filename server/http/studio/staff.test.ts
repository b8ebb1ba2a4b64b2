import { expect, test } from "vitest";
import { DAY_MS } from "../../../protocol/store-day.ts";
import { addBook } from "../../../tests/kit/server/books.ts";
import { openSite } from "../../../tests/kit/server/site.ts";
import { newStaff, StaffCaller } from "../../../tests/kit/server/staff.ts";
import { mailCode } from "../../readers/sign-in/codes.ts";

test("an invitation works once, and its cookie is strict and ends after 14 idle days", async () => {
  const site = await openSite();
  const owner = await newStaff(site, "owner");
  const { url } = await owner.call("inviteStaff", {
    email: " Ana@Example.com",
    role: "editor",
  });
  const token = new URL(url).hash.slice(1);
  const ana = new StaffCaller(site);
  const [cookie] = (await ana.request("POST", "accept", { token })).cookies;
  expect(cookie).toMatchObject({ httpOnly: true, sameSite: "Strict" });
  expect(cookie.domain).toBeUndefined();
  await expect(
    new StaffCaller(site).call("accept", { token }),
  ).rejects.toMatchObject({ reason: "invitation-ended" });
  for (let time = 0; time < 2; time++) {
    site.clock.now += 13 * DAY_MS;
    expect(await ana.call("me", {})).toMatchObject({
      email: "ana@example.com",
      role: "editor",
    });
  }
  await expect(owner.call("me", {})).rejects.toMatchObject({
    code: "no-session",
  });
});

test("a mailed code signs staff in, a reader's code does not, and revoking ends it all", async () => {
  const site = await openSite({ demo: true });
  const owner = await newStaff(site, "owner");
  const email = "support@staff.example";
  await newStaff(site, "support");
  async function codes() {
    const mails = await site.services.db
      .deleteFrom("jobs")
      .where("kind", "=", "mail")
      .returning("payload")
      .execute();
    return mails.flatMap(
      ({ payload }) => /code is (\d+)/.exec(payload)?.[1] ?? [],
    );
  }
  const caller = new StaffCaller(site);
  await caller.call("mailCode", { email: "stranger@example.com" });
  expect(await codes()).toEqual([]);
  await mailCode(site.services, email, "en");
  await expect(
    caller.call("signInByCode", { email, code: (await codes())[0] }),
  ).rejects.toMatchObject({ code: "wrong-code" });
  await caller.call("mailCode", { email });
  await caller.call("signInByCode", { email, code: (await codes())[0] });
  expect((await caller.call("me", {})).role).toBe("support");

  await owner.call("revokeStaff", { email });
  await expect(caller.call("me", {})).rejects.toMatchObject({
    code: "no-session",
  });
  await expect(
    owner.call("revokeStaff", { email: "owner@staff.example" }),
  ).rejects.toMatchObject({ reason: "last-owner" });
});

test("a change and its line in the audit log happen together, or neither does", async () => {
  const site = await openSite();
  const owner = await newStaff(site, "owner");
  const { id } = await addBook(site.services);
  await expect(
    owner.call("editBooks", { ids: [id, "none"], edits: { price: 9 } }),
  ).rejects.toMatchObject({ code: "not-found" });
  expect((await owner.call("book", { bookId: id })).price).toBe(1);
  site.clock.now += 1;
  await owner.call("editBook", {
    bookId: id,
    edits: { price: 3 },
    was: { price: "1" },
  });
  await expect(
    owner.call("editBook", {
      bookId: id,
      edits: { price: 4 },
      was: { price: "1" },
    }),
  ).rejects.toMatchObject({ field: "price", reason: "stale-field" });
  const { rows } = await owner.call("auditLog", {});
  expect(rows.map(({ action }) => action)).toEqual(["editBook", "accept"]);
  expect(JSON.parse(rows[0].details)).toEqual({
    bookId: id,
    edits: { price: 3 },
  });
});
