import { CallFailure } from "../../core/errors.ts";
import { enforceLimit } from "../../core/limits/rate-limit.ts";
import type { Services } from "../../core/services.ts";
import { mailCode, spendCode } from "../sign-in/codes.ts";
import { LIMITS } from "../sign-in/limits.ts";
import { checkEmail, findStaff } from "./members.ts";
import { startStaffSession } from "./sessions.ts";

const keyOf = (email: string) => `staff ${email}`;

/** It answers alike whether or not the address is on the staff. */
export async function mailStaffCode(
  services: Services,
  { email: typed, language }: { email: string; language?: string },
): Promise<void> {
  const email = checkEmail(typed);
  await enforceLimit(services, LIMITS.mailsByAddress, keyOf(email));
  await enforceLimit(services, LIMITS.mailsByAddressDaily, keyOf(email));
  if (await findStaff(services.db, email))
    await mailCode(services, email, language, "", keyOf(email));
}

/** Returns a session's token. */
export async function signInByCode(
  services: Services,
  { email: typed, code }: { email: string; code: string },
): Promise<string> {
  const email = checkEmail(typed);
  await spendCode(services, keyOf(email), code.replace(/\s/g, ""));
  const member = await findStaff(services.db, email);
  if (!member) throw new CallFailure("wrong-code");
  return startStaffSession(services, member.id);
}
