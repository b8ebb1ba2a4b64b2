import {
  checkInAward,
  checkInFactor,
  currentStreak,
} from "../../../protocol/check-in.ts";
import type { rewardCalls, SignState } from "../../../protocol/rewards.ts";
import { nextDayStart, storeDay } from "../../../protocol/store-day.ts";
import { callerAccount } from "./accounts.ts";
import type { CallContext, Handlers } from "./handlers.ts";
import { vipOf } from "../../money/payments/vip.ts";
import { runSingleCall } from "./single-call.ts";
import { checkedInDays, checkIn } from "../../money/rewards/check-in.ts";

async function signState(context: CallContext): Promise<SignState> {
  const { store } = context;
  const { ladder } = store.settings.rewards;
  const account = await callerAccount(context);
  const days = await checkedInDays(store.db, account.id);
  const now = store.now();
  const factor = checkInFactor(vipOf(store, account), now);
  const today = storeDay(now, store.settings.timeZone);
  return {
    today,
    signed: days.has(today),
    streak: currentStreak(days, today),
    ladder: ladder.map((award) => award * factor),
    todaySign: { awardGold: checkInAward(days, today, factor, ladder) },
    nextReset: nextDayStart(now, store.settings.timeZone),
  };
}

export const rewardHandlers: Handlers<keyof typeof rewardCalls> = {
  signIndex: signState,

  async sign(context, { id }) {
    await runSingleCall(context, id, (change) => {
      const day = storeDay(change.now, change.store.settings.timeZone);
      return checkIn(change, { day }, { seenTime: change.now });
    });
    return signState(context);
  },
};
