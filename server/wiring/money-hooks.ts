import { goesInOrder } from "../money/offers/buyer.ts";
import { accountToRestore } from "../money/payments/restore.ts";
import { vipOf } from "../money/payments/vip.ts";
import { postReward, postToLedger } from "../money/wallet/ledger.ts";
import { planLoans } from "../money/wallet/loans.ts";
import { noteConversion } from "../readers/accounts/conversion.ts";
import type { MoneyHooks } from "../readers/hooks.ts";

const DEMO_WELCOME_BONUS = 20;

export const moneyHooks: MoneyHooks = {
  async guestCreated(change) {
    if (change.services.settings.demo)
      await postToLedger(change, "welcome", "demo", {
        coins: 0,
        bonus: DEMO_WELCOME_BONUS,
      });
  },
  async firstSignIn(change) {
    await noteConversion(change);
    await postReward(
      change,
      "login",
      "first",
      change.services.settings.rewards.taskBonus.signIn,
    );
  },
  beforePull: planLoans,
  vipOf,
  goesInOrder,
  accountToRestore,
};
