import { uuid } from "../../../protocol/ids.ts";
import type { logCalls, LogRecord } from "../../../protocol/logs.ts";
import { digest } from "../../core/digest.ts";
import type { Handlers } from "./handlers.ts";
import type { Store } from "../../core/services.ts";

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
  store: Store,
  accountId: string,
  records: LogRecord[],
): Promise<void> {
  if (records.length === 0) return;
  const rows = records.map(({ id, kind, payload }) => ({
    account_id: accountId,
    id,
    kind,
    payload: JSON.stringify(withoutSecrets(payload)),
    created_at: store.now(),
  }));
  await store.db
    .insertInto("logs")
    .values(rows)
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

export const logHandlers: Handlers<keyof typeof logCalls> = {
  async activityLog({ store, visitor }, payload) {
    await saveLogs(store, await visitor.requireAccountId(), [
      { id: uuid(store.random), kind: "activity", payload },
    ]);
    return {};
  },
  async loginLog({ store, visitor }, payload) {
    await saveLogs(store, await visitor.requireAccountId(), [
      { id: uuid(store.random), kind: "login", payload },
    ]);
    return {};
  },
};
