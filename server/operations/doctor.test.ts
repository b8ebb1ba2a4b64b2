import { expect, onTestFinished, test } from "vitest";
import { dogear } from "../../tests/kit/server/cli.ts";
import { openSite } from "../../tests/kit/server/site.ts";
import { openStandIns } from "../../tests/stand-ins/index.ts";
import { OPERATOR } from "../core/actor.ts";
import { examine } from "./doctor.ts";

async function resultsWith(env: Record<string, string>) {
  const findings = await examine((await openSite({ env })).services, OPERATOR);
  return {
    findings,
    results: Object.fromEntries(
      findings.map(({ check, result }) => [check, result]),
    ),
  };
}

test("the doctor tells working keys from wrong ones, and repeats none of them", async () => {
  const outside = await openStandIns();
  onTestFinished(() => outside.close());
  const env = {
    ...outside.env,
    DOGEAR_PUBLIC_URL: outside.url,
    DOGEAR_PUSH_CONTACT: "mailto:a@example.com",
  };
  expect((await resultsWith(env)).results).toMatchObject({
    database: "ok",
    media: "ok",
    mail: "ok",
    push: "ok",
    stripe: "warning",
    paypal: "warning",
  });

  const { findings, results } = await resultsWith({
    ...env,
    DOGEAR_PUBLIC_URL: outside.url.replace("http", "https"),
    DOGEAR_SMTP_URL: env.DOGEAR_SMTP_URL.replace("secret", "mistyped"),
    DOGEAR_STRIPE_SECRET_KEY: "sk_test_mistyped",
    DOGEAR_PAYPAL_SECRET: "mistyped",
  });
  expect(results).toMatchObject({
    https: "failed",
    mail: "failed",
    stripe: "failed",
    paypal: "failed",
  });
  expect(JSON.stringify(findings)).not.toContain("mistyped");
});

test("a bad setting is a finding, and the exit code is 1", async () => {
  const { env } = await openSite();
  const { code, stdout } = await dogear(
    { ...env, DOGEAR_TIME_ZONE: "Mars" },
    "doctor",
    "--json",
  );
  expect(code).toBe(1);
  expect(JSON.parse(stdout).findings).toMatchObject([
    { check: "settings", detail: expect.stringContaining("Mars") },
  ]);
});
