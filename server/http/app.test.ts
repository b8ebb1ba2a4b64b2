import { statfs } from "node:fs/promises";
import { expect, test, vi } from "vitest";
import { Caller } from "../../tests/kit/server/caller.ts";
import { openSite } from "../../tests/kit/server/site.ts";

vi.mock("node:fs/promises", { spy: true });

test.for([
  ["https://books.example.com", true],
  ["http://localhost:3000", false],
])(
  "at %s, Secure and HSTS are %s with no proxy trusted",
  async ([DOGEAR_PUBLIC_URL, isOn]) => {
    const caller = new Caller(await openSite({ env: { DOGEAR_PUBLIC_URL } }));
    const { headers } = await caller.send("registerByFingerId", {
      fingerId: caller.fingerId,
    });
    expect([
      headers["set-cookie"].includes("; Secure"),
      "strict-transport-security" in headers,
    ]).toEqual([isOn, isOn]);
  },
);

test("a full disk is unhealthy", async () => {
  const { app } = await openSite();
  expect((await app.inject({ url: "/healthz" })).statusCode).toBe(200);
  vi.mocked(statfs).mockResolvedValueOnce({ bavail: 3, bsize: 4096 });
  expect((await app.inject({ url: "/healthz" })).statusCode).toBe(503);
});
