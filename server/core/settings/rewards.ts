import {
  DEFAULT_LOGIN_GOLD,
  DEFAULT_NOTICE_GOLD,
  type StoreConfig,
} from "../../../protocol/accounts.ts";
import { CHECK_IN_LADDER } from "../../../protocol/check-in.ts";
import { OperatorError } from "../errors.ts";

export interface RewardSettings {
  ladder: number[];
  taskBonus: Record<"signIn" | "topUp" | "install" | "notifications", number>;
  adsADay: number;
  inviteBonus: number;
  invitesAnAccount: number;
}

type Env = Record<string, string | undefined>;

function checked(
  env: Env,
  name: string,
  pattern: RegExp,
  example: string,
): string | undefined {
  const value = env[name];
  if (!value || pattern.test(value)) return value || undefined;
  throw new OperatorError(
    "bad-settings",
    `${name} must look like ${example}, not "${value}".`,
  );
}

/** Never 0, since the app offers each of these by its amount. */
const BONUS = /^[1-9]\d{0,3}$/;

function readLadder(text: string | undefined): number[] {
  if (!text) return CHECK_IN_LADDER;
  const rungs = text
    .replace(/^\[(.*)\]$/, "$1")
    .split(",")
    .map((rung) => rung.trim());
  if (
    rungs.length === CHECK_IN_LADDER.length &&
    rungs.every((rung) => BONUS.test(rung))
  )
    return rungs.map(Number);
  throw new OperatorError(
    "bad-settings",
    `DOGEAR_CHECK_IN_LADDER must be ${CHECK_IN_LADDER.length} whole numbers from 1 to 9999, such as [${CHECK_IN_LADDER.join(", ")}], not "${text}".`,
  );
}

function readBonus(env: Env, name: string, usual: number): number {
  const text = env[name] || String(usual);
  if (BONUS.test(text)) return Number(text);
  throw new OperatorError(
    "bad-settings",
    `${name} must be a whole number from 1 to 9999, not "${text}".`,
  );
}

export function readRewardSettings(env: Env): RewardSettings {
  const amount = (name: string, usual: number) =>
    Number(checked(env, name, /^\d{1,4}$/, String(usual)) ?? usual);
  return {
    ladder: readLadder(env.DOGEAR_CHECK_IN_LADDER),
    taskBonus: {
      signIn: readBonus(env, "DOGEAR_TASK_BONUS_SIGN_IN", DEFAULT_LOGIN_GOLD),
      topUp: readBonus(env, "DOGEAR_TASK_BONUS_TOP_UP", 10),
      install: readBonus(env, "DOGEAR_TASK_BONUS_INSTALL", 10),
      notifications: readBonus(
        env,
        "DOGEAR_TASK_BONUS_NOTIFICATIONS",
        DEFAULT_NOTICE_GOLD,
      ),
    },
    adsADay: amount("DOGEAR_ADS_A_DAY", 3),
    inviteBonus: amount("DOGEAR_INVITE_BONUS", 30),
    invitesAnAccount: amount("DOGEAR_INVITE_LIMIT", 20),
  };
}

/** Other companies' scripts. Undefined when none is set up. */
export function readTagSettings(env: Env): StoreConfig["tags"] {
  const adUnit = (name: string) =>
    checked(env, name, /^\/[\w,]+\/[\w./-]+$/, "/1234/rewarded");
  const tags = {
    rewardedAdUnit: adUnit("DOGEAR_REWARDED_AD_UNIT"),
    displayAdUnit: adUnit("DOGEAR_DISPLAY_AD_UNIT"),
    pixelId: checked(env, "DOGEAR_META_PIXEL_ID", /^\d{5,20}$/, "1234567890"),
    sentryDsn: checked(
      env,
      "DOGEAR_SENTRY_DSN",
      /^https?:\/\/\w+@[\w.-]+(:\d+)?\/([\w-]+\/)*\d+$/,
      "https://key@o1.ingest.sentry.io/2",
    ),
  };
  return Object.values(tags).some(Boolean) ? tags : undefined;
}
