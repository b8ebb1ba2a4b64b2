import { uuid } from "../../../protocol/ids.ts";
import type { logCalls, LogRecord } from "../../../protocol/logs.ts";
import { digest } from "../../core/digest.ts";
import { noteStep } from "../../readers/accounts/arrivals.ts";
import type { Handlers } from "./handlers.ts";
import type { Services } from "../../core/services.ts";

/** A `fingerId` opens its guest's account, so the log keeps only a digest of it. */
function withoutSecrets(payload: { fingerId?: string; uuid?: string }): object {
  const hide = (secret?: string) => secret && digest(secret, 16);
  return {
    ...payload,
    fingerId: hide(payload.fingerId),
    uuid: hide(payload.uuid),
  };
}

export async function saveLogs(
  services: Services,
  accountId: string,
  records: LogRecord[],
): Promise<void> {
  if (records.length === 0) return;
  const rows = records.map(({ id, kind, payload }) => ({
    account_id: accountId,
    id,
    kind,
    payload: JSON.stringify(withoutSecrets(payload)),
    created_at: services.now(),
  }));
  await services.db
    .insertInto("logs")
    .values(rows)
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  if (
    records.some(({ payload }) => "msg" in payload && payload.msg === "paywall")
  )
    await noteStep(services.db, accountId, "met_paywall");
}

export const logHandlers: Handlers<keyof typeof logCalls> = {
  async activityLog({ services, visitor }, payload) {
    await saveLogs(services, await visitor.requireAccountId(), [
      { id: uuid(services.random), kind: "activity", payload },
    ]);
    return {};
  },
  async loginLog({ services, visitor }, payload) {
    await saveLogs(services, await visitor.requireAccountId(), [
      { id: uuid(services.random), kind: "login", payload },
    ]);
    return {};
  },
};
