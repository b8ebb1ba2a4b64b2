import { expect, test } from "vitest";
import { openSite } from "../../../tests/kit/server/site.ts";
import { isWithinLimit, networkOf } from "./rate-limit.ts";

test("of 40 uses at once, exactly the limit pass, until the next period", async () => {
  const { services, clock } = await openSite();
  const limit = { name: "taps", most: 7, perMs: 60_000 };
  const use = (who) => isWithinLimit(services, limit, who);
  const passed = await Promise.all(Array.from({ length: 40 }, () => use("a")));
  expect(passed.filter(Boolean)).toHaveLength(7);
  expect(await use("b")).toBe(true);
  clock.now += limit.perMs;
  expect(await use("a")).toBe(true);
});

test.for([
  ["203.0.113.9", "203.0.113.9"],
  ["::ffff:203.0.113.9", "203.0.113.9"],
  ["2001:db8::1", "2001:db8::"],
  ["2001:0DB8:0:0:a:b:c:d", "2001:db8::"],
  ["2001:db8::7:a:b:c:d", "2001:db8:0:7::"],
])("%s counts as %s", ([address, network]) => {
  expect(networkOf(address)).toBe(network);
});
