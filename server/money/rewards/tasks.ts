import { checkInAward, checkInFactor } from "../../../protocol/check-in.ts";
import { storeDay } from "../../../protocol/store-day.ts";
import {
  TASK_STATUS,
  TASK_TYPE,
  type taskCalls,
} from "../../../protocol/tasks.ts";
import type { Db, LedgerKind } from "../../core/db/schema.ts";
import { CallFailure } from "../../core/errors.ts";
import type { RewardSettings } from "../../core/settings/rewards.ts";
import { callerAccount } from "../../http/calls/accounts.ts";
import type { CallContext, Handlers } from "../../http/calls/handlers.ts";
import { newestPushId } from "../../http/calls/push.ts";
import {
  aliasesOf,
  changeAccount,
} from "../../readers/accounts/change-account.ts";
import { vipOf } from "../payments/vip.ts";
import { postToLedger } from "../wallet/ledger.ts";
import { checkedInDays } from "./check-in.ts";

/** A task is done once the ledger has a line of its kind. */
const TASKS = {
  register: { kind: "login", bonus: "signIn" },
  topUp: { kind: "first-top-up", bonus: "topUp" },
  install: { kind: "install", bonus: "install" },
  notifications: { kind: "notifications", bonus: "notifications" },
} satisfies Record<
  keyof typeof TASK_TYPE,
  { kind: LedgerKind; bonus: keyof RewardSettings["taskBonus"] }
>;

type TaskName = keyof typeof TASKS;

async function hasLine(
  db: Db,
  accountId: string,
  kind: LedgerKind,
): Promise<boolean> {
  const line = await db
    .selectFrom("ledger")
    .select("seq")
    .where("account_id", "in", [accountId, ...(await aliasesOf(db, accountId))])
    .where("kind", "=", kind)
    .limit(1)
    .executeTakeFirst();
  return !!line;
}

export function isTaskDone(
  db: Db,
  accountId: string,
  name: TaskName,
): Promise<boolean> {
  return hasLine(db, accountId, TASKS[name].kind);
}

async function statusOf(
  db: Db,
  accountId: string,
  name: TaskName,
): Promise<number> {
  if (await isTaskDone(db, accountId, name)) return TASK_STATUS.done;
  const isEarned = name === "topUp" && (await hasLine(db, accountId, "top-up"));
  return isEarned ? TASK_STATUS.toCollect : TASK_STATUS.open;
}

async function payOnce(
  { services, visitor }: CallContext,
  name: TaskName,
): Promise<{ awardGold: number }> {
  const { kind, bonus } = TASKS[name];
  const awardGold = services.settings.rewards.taskBonus[bonus];
  return changeAccount(
    services,
    await visitor.requireAccountId(),
    async (change) => {
      if (await isTaskDone(change.db, change.account.id, name))
        return { awardGold: 0 };
      await postToLedger(change, kind, "once", { coins: 0, bonus: awardGold });
      return { awardGold };
    },
  );
}

export const taskHandlers: Handlers<keyof typeof taskCalls> = {
  async taskData(context) {
    const { services } = context;
    const { ladder, taskBonus } = services.settings.rewards;
    const account = await callerAccount(context);
    const accountId = account.id;
    const factor = checkInFactor(vipOf(services, account), services.now());
    const days = await checkedInDays(services.db, accountId);
    const today = storeDay(services.now(), services.settings.timeZone);
    const taskList = await Promise.all(
      (Object.keys(TASKS) as TaskName[]).map(async (name) => ({
        taskType: TASK_TYPE[name],
        taskStatus: await statusOf(services.db, accountId, name),
        awardGold: taskBonus[TASKS[name].bonus],
      })),
    );
    return {
      taskList,
      todaySign: {
        awardGold: checkInAward(days, today, factor, ladder),
        signed: days.has(today),
      },
    };
  },

  // The server cannot see that the app is installed, so this takes the device's word, once.
  getGoldByPwa: (context) => payOnce(context, "install"),

  async getGoldByTopUp(context) {
    if (
      !(await hasLine(
        context.services.db,
        await context.visitor.requireAccountId(),
        "top-up",
      ))
    )
      throw new CallFailure("not-paid");
    return payOnce(context, "topUp");
  },

  async getGoldByNotice(context) {
    if (
      !(await newestPushId(
        context.services.db,
        await context.visitor.requireAccountId(),
      ))
    )
      throw new CallFailure("not-subscribed");
    return payOnce(context, "notifications");
  },
};
