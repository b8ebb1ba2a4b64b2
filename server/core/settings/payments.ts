import * as v from "valibot";
import { CURRENCIES } from "../../../protocol/currencies.ts";
import { id } from "../../../protocol/fields.ts";
import { OperatorError } from "../errors.ts";
import { settingsTogether, wholeNumber } from "./values.ts";

type Env = Record<string, string | undefined>;

function whole(least: number, most: number) {
  return v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most));
}

const prices = v.pipe(
  v.record(v.picklist([...CURRENCIES.keys()]), whole(1, 99_999_999)),
  v.minEntries(1),
);

const packTerms = v.pipe(
  v.strictObject({
    id,
    coins: v.optional(whole(0, 1_000_000), 0),
    bonus: v.optional(whole(0, 1_000_000), 0),
    vipDays: v.optional(whole(0, 3660), 0),
    prices,
    /** The discount for a reader who has never been a VIP. */
    offer: v.optional(prices),
  }),
  v.check(
    ({ coins, vipDays }) => coins > 0 || vipDays > 0,
    "a pack needs coins or vipDays",
  ),
  v.check(
    ({ offer, vipDays }) => !offer || vipDays > 0,
    "only a pack with vipDays can have an offer",
  ),
  v.check(
    ({ offer = {}, prices }) =>
      Object.entries(offer).every(
        ([currency, money = 0]) => money < (prices[currency] ?? 0),
      ),
    "an offer must be below the pack's price in that currency",
  ),
);

const packList = v.pipe(
  v.string(),
  v.parseJson(),
  v.array(packTerms),
  v.nonEmpty(),
  v.check(
    (packs) => new Set(packs.map((pack) => pack.id)).size === packs.length,
    "two packs have the same id",
  ),
);

const DEFAULT_PACKS = JSON.stringify([
  { id: "coins-20", coins: 20, prices: { USD: 199 } },
  { id: "coins-50", coins: 50, bonus: 5, prices: { USD: 499 } },
  { id: "coins-100", coins: 100, bonus: 20, prices: { USD: 999 } },
  { id: "coins-300", coins: 300, bonus: 90, prices: { USD: 2999 } },
  { id: "vip-30", vipDays: 30, prices: { USD: 999 }, offer: { USD: 499 } },
]);

function readPacks(json: string) {
  const parsed = v.safeParse(packList, json, { abortEarly: true });
  if (parsed.success) return parsed.output;
  const [issue] = parsed.issues;
  throw new OperatorError(
    "bad-settings",
    `DOGEAR_PACKS is wrong at ${v.getDotPath(issue) ?? "its top"}: ${issue.message}.`,
  );
}

function readStripe(env: Env) {
  const keys = settingsTogether(env, {
    secretKey: "DOGEAR_STRIPE_SECRET_KEY",
    publishableKey: "DOGEAR_STRIPE_PUBLISHABLE_KEY",
    webhookSecret: "DOGEAR_STRIPE_WEBHOOK_SECRET",
  });
  if (keys && !keys.publishableKey.startsWith("pk_"))
    throw new OperatorError(
      "bad-settings",
      "DOGEAR_STRIPE_PUBLISHABLE_KEY must start with pk_. Every browser is sent it.",
    );
  return keys;
}

function readPaypal(env: Env) {
  const keys = settingsTogether(env, {
    clientId: "DOGEAR_PAYPAL_CLIENT_ID",
    secret: "DOGEAR_PAYPAL_SECRET",
    webhookId: "DOGEAR_PAYPAL_WEBHOOK_ID",
    mode: "DOGEAR_PAYPAL_MODE",
  });
  if (keys && !["sandbox", "live"].includes(keys.mode))
    throw new OperatorError(
      "bad-settings",
      "DOGEAR_PAYPAL_MODE must be sandbox or live.",
    );
  return keys;
}

export function readPaymentSettings(env: Env, demo: boolean) {
  const [stripe, paypal] = [readStripe(env), readPaypal(env)];
  if (demo && (stripe || paypal))
    throw new OperatorError(
      "bad-settings",
      "--demo gives coins away, so it cannot run with Stripe or PayPal keys set.",
    );
  if ((stripe || paypal) && env.DOGEAR_SMTP_URL && !env.DOGEAR_PUBLIC_URL)
    throw new OperatorError(
      "bad-settings",
      "Set DOGEAR_PUBLIC_URL to the store's address. Receipts link to it.",
    );
  const number = (name: string, usual: string, most: number) =>
    wholeNumber(name, env[name] || usual, most);
  return {
    stripe,
    paypal,
    packs: readPacks(env.DOGEAR_PACKS || DEFAULT_PACKS),
    vip: {
      checkInFactor: number("DOGEAR_VIP_CHECK_IN_FACTOR", "2", 10) || 1,
      topUpPercent: number("DOGEAR_VIP_TOP_UP_PERCENT", "10", 100),
    },
  };
}

export type PaymentSettings = ReturnType<typeof readPaymentSettings>;
