import { expect, test } from "vitest";
import { addBook } from "../../tests/kit/server/books.ts";
import { newGuest, openOf, unlockOf } from "../../tests/kit/server/caller.ts";
import { openSite } from "../../tests/kit/server/site.ts";

const TOKEN = "a-token-for-prometheus";

test("metrics need the token, and count requests, refusals and the jobs' lag", async () => {
  expect((await (await openSite()).app.inject("/metrics")).statusCode).toBe(
    404,
  );
  const site = await openSite({ env: { DOGEAR_METRICS_TOKEN: TOKEN } });
  const book = await addBook(site.services);
  await (await newGuest(site)).do(openOf(book, 1), unlockOf(book, 3));
  site.clock.now += 70_000;
  const ask = (token) =>
    site.app.inject({
      url: "/metrics",
      headers: { authorization: `Bearer ${token}` },
    });
  expect((await ask("another")).statusCode).toBe(401);
  const { body } = await ask(TOKEN);
  expect(body).toContain(
    'dogear_outbox_refusals_total{reason="not-enough-coins"} 1',
  );
  expect(body).toMatch(
    /dogear_request_seconds_count\{method="POST",route="[\w/-]+sync",status="200"\} 1/,
  );
  expect(body).toMatch(/^dogear_job_lag_seconds [67]0$/m);
  expect(body).toContain("dogear_payments_waiting 0");
});
