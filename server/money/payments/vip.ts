import type { Vip } from "../../../protocol/check-in.ts";
import type { Account } from "../../readers/accounts/change-account.ts";
import type { Services } from "../../core/services.ts";

export function isVip(account: Account, now: number): boolean {
  return account.vip_until > now;
}

/** Undefined for an account that has never had a pass. */
export function vipOf(
  { settings }: Services,
  account: Account,
): Vip | undefined {
  const { checkInFactor } = settings.payments.vip;
  return account.vip_until
    ? { until: account.vip_until, checkInFactor }
    : undefined;
}
