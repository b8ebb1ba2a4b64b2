import { sql } from "kysely";
import { expect, test } from "vitest";
import { addBook } from "../../../tests/kit/server/books.ts";
import { newGuest, unlockOf } from "../../../tests/kit/server/caller.ts";
import { openSite } from "../../../tests/kit/server/site.ts";
import { audit } from "./audit.ts";

test.for([
  ["update accounts set coins = coins + 1", "the balance is not the sum"],
  ["update accounts set bonus = bonus + 1", "the balance is not the sum"],
  ["delete from ledger where kind = 'welcome'", "ledger lines are missing"],
  ["update ledger set seq = 0 where kind = 'unlock'", "below zero"],
  [
    "delete from ledger where kind = 'unlock'",
    "an unlock has no matching charge",
  ],
  ["update unlocks set price = 9", "an unlock has no matching charge"],
  ["delete from unlocks", "a charge has no unlock"],
  ["update orders set coins = 999", "a paid order has no matching credit"],
  ["update orders set status = 'open'", "a top-up has no paid order"],
] as const)(
  "after `%s` the audit reports: %s",
  async ([tampering, problem]) => {
    const site = await openSite({ demo: true });
    const guest = await newGuest(site);
    await guest.call("demoPay", { orderId: "o1", packId: "coins-20" });
    await guest.call("demoSettle", { orderId: "o1", outcome: "paid" });
    await guest.do(unlockOf(await addBook(site.services), 3));
    expect(await audit(site.services.db)).toEqual([]);

    await sql.raw(tampering).execute(site.services.db);
    expect(await audit(site.services.db)).toContainEqual({
      userId: guest.userId,
      problem: expect.stringContaining(problem),
    });
  },
);
