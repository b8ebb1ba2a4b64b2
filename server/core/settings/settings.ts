import { resolve } from "node:path";
import {
  DEFAULT_STORE_CONFIG,
  type StoreConfig,
} from "../../../protocol/accounts.ts";
import { OperatorError } from "../errors.ts";
import { type Brand, readBrand } from "./brand.ts";
import { type MailSettings, readMailSettings } from "./mail.ts";
import { readS3Settings, type S3Settings } from "./media.ts";
import { type PaymentSettings, readPaymentSettings } from "./payments.ts";
import { type PushSettings, readPushSettings } from "./push.ts";
import {
  readRewardSettings,
  readTagSettings,
  type RewardSettings,
} from "./rewards.ts";
import { readSignInSettings, type SignInSettings } from "./sign-in.ts";
import { wholeNumber, readStandIn } from "./values.ts";

export interface Settings {
  port: number;
  host: string;
  dataFolder: string;
  databaseUrl: string | undefined;
  /** Another build of the client to serve, instead of this package's. */
  clientFolder: string | undefined;
  /** How many proxies stand between a reader and this server. */
  trustedProxies: number;
  logLevel: string;
  /** How long activity logs, and guests with nothing else, are kept. */
  keepDays: number;
  s3: S3Settings | undefined;
  timeZone: string;
  loanLimit: number;
  promoStrings: string[];
  /** Where readers find the store. Links in mail lead there. */
  publicUrl: string;
  brand: Brand;
  operator: { name: string; email: string; address: string };
  mail: MailSettings | undefined;
  push: PushSettings | undefined;
  rewards: RewardSettings;
  tags: StoreConfig["tags"];
  signIn: SignInSettings;
  payments: PaymentSettings;
  standIn: string | undefined;
  demo: boolean;
}

export const DEFAULT_LOAN_LIMIT = 30;
const MOST_PROXIES = 5;

function timeZone(name: string): string {
  try {
    return new Intl.DateTimeFormat("en", { timeZone: name }).resolvedOptions()
      .timeZone;
  } catch {
    throw new OperatorError(
      "bad-settings",
      `DOGEAR_TIME_ZONE must be a zone such as Europe/Lisbon, not "${name}".`,
    );
  }
}

function logLevel(level: string): string {
  if (["info", "warn", "error"].includes(level)) return level;
  throw new OperatorError(
    "bad-settings",
    `DOGEAR_LOG must be info, warn or error, not "${level}".`,
  );
}

function databaseUrl(url: string | undefined): string | undefined {
  if (!url || /^postgres(ql)?:\/\//.test(url)) return url || undefined;
  throw new OperatorError(
    "bad-settings",
    "DATABASE_URL must start with postgres://. Leave it unset for SQLite.",
  );
}

function publicUrl(address: string): string {
  const url = URL.parse(address);
  if (url && /^https?:$/.test(url.protocol)) return url.origin;
  throw new OperatorError(
    "bad-settings",
    `DOGEAR_PUBLIC_URL must look like https://books.example.com, not "${address}".`,
  );
}

export function readSettings(
  env: Record<string, string | undefined>,
  demo = false,
): Settings {
  const port = wholeNumber("PORT", env.PORT || "3000", 65_535);
  return {
    port,
    host: env.HOST || "127.0.0.1",
    dataFolder: resolve(env.DOGEAR_DATA || "data"),
    databaseUrl: databaseUrl(env.DATABASE_URL),
    clientFolder: env.DOGEAR_CLIENT ? resolve(env.DOGEAR_CLIENT) : undefined,
    trustedProxies: wholeNumber(
      "DOGEAR_TRUST_PROXY",
      env.DOGEAR_TRUST_PROXY || "0",
      MOST_PROXIES,
    ),
    logLevel: logLevel(env.DOGEAR_LOG || "warn"),
    keepDays:
      wholeNumber("DOGEAR_KEEP_DAYS", env.DOGEAR_KEEP_DAYS || "90", 36_500) ||
      1,
    s3: readS3Settings(env),
    timeZone: timeZone(env.DOGEAR_TIME_ZONE || DEFAULT_STORE_CONFIG.timeZone),
    loanLimit: wholeNumber(
      "DOGEAR_LOAN_LIMIT",
      env.DOGEAR_LOAN_LIMIT || String(DEFAULT_LOAN_LIMIT),
      DEFAULT_LOAN_LIMIT,
    ),
    promoStrings: (env.DOGEAR_PROMO_STRINGS ?? "")
      .split("|")
      .map((text) => text.trim())
      .filter(Boolean),
    publicUrl: publicUrl(env.DOGEAR_PUBLIC_URL || `http://127.0.0.1:${port}`),
    brand: readBrand(env),
    operator: {
      name: env.DOGEAR_OPERATOR_NAME ?? "",
      email: env.DOGEAR_OPERATOR_EMAIL ?? "",
      address: env.DOGEAR_OPERATOR_ADDRESS ?? "",
    },
    mail: readMailSettings(env),
    push: readPushSettings(env, demo),
    rewards: readRewardSettings(env),
    tags: readTagSettings(env),
    signIn: readSignInSettings(env),
    payments: readPaymentSettings(env, demo),
    standIn: readStandIn(env.DOGEAR_STAND_IN),
    demo,
  };
}
