import { checkInAward, checkInFactor } from "../../../protocol/check-in.ts";
import type { Refusal } from "../../../protocol/commands.ts";
import type { CheckInRow } from "../../../protocol/rewards.ts";
import { addDays, HOUR_MS, storeDay } from "../../../protocol/store-day.ts";
import type { AccountChange } from "../../readers/accounts/change-account.ts";
import type { Db } from "../../core/db/schema.ts";
import { vipOf } from "../payments/vip.ts";
import { postReward } from "../wallet/ledger.ts";

const CHECK_IN_GRACE_MS = 72 * HOUR_MS;

/**
 * The day for which a check-in counts, or undefined when it came too late. A day that it cannot
 * have been made on shows a wrong clock, not a cheat, so it counts for today.
 */
function countedDay(
  claimed: string,
  seenTime: number,
  now: number,
  timeZone: string,
): string | undefined {
  const today = storeDay(now, timeZone);
  const isRealDay =
    !Number.isNaN(Date.parse(claimed)) && addDays(claimed, 0) === claimed;
  if (
    !isRealDay ||
    claimed > today ||
    claimed < storeDay(Math.min(seenTime, now), timeZone)
  )
    return today;
  return claimed < storeDay(now - CHECK_IN_GRACE_MS, timeZone)
    ? undefined
    : claimed;
}

/** Those of its aliases count too, so that a streak survives a merge. */
export function readCheckIns(
  db: Db,
  accountId: string,
  afterVersion = 0,
): Promise<CheckInRow[]> {
  return db
    .selectFrom("ledger")
    .innerJoin("accounts", "accounts.id", "ledger.account_id")
    .select(["subject as day", "ledger.bonus as award"])
    .where("ledger.kind", "=", "check-in")
    .where((row) =>
      row.or([
        row("accounts.id", "=", accountId).and(
          "ledger.version",
          ">",
          afterVersion,
        ),
        row("merged_into", "=", accountId).and(
          "merged_version",
          ">",
          afterVersion,
        ),
      ]),
    )
    .execute();
}

export async function checkedInDays(
  db: Db,
  accountId: string,
): Promise<Set<string>> {
  return new Set((await readCheckIns(db, accountId)).map(({ day }) => day));
}

export async function checkIn(
  change: AccountChange,
  payload: { day: string },
  { seenTime }: { seenTime: number },
): Promise<Refusal | undefined> {
  const { db, account, now, services } = change;
  const day = countedDay(
    payload.day,
    Math.max(seenTime, account.created_at),
    now,
    services.settings.timeZone,
  );
  if (!day) return "too-late";
  const days = await checkedInDays(db, account.id);
  if (days.has(day)) return "already-checked-in";
  await postReward(
    change,
    "check-in",
    day,
    checkInAward(
      days,
      day,
      checkInFactor(vipOf(services, account), now),
      services.settings.rewards.ladder,
    ),
  );
  return undefined;
}
