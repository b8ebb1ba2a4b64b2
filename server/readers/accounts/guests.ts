import type { CheckedRequest } from "../../../protocol/calls.ts";
import { randomHex } from "../../../protocol/ids.ts";
import { digest } from "../../core/digest.ts";
import { CallFailure } from "../../core/call-failure.ts";
import type { CallContext } from "../../http/calls/handlers.ts";
import { enforceLimit } from "../../core/limits/rate-limit.ts";
import { LIMITS } from "../sign-in/limits.ts";
import type { Store } from "../../core/services.ts";
import { postToLedger } from "../../money/wallet/ledger.ts";
import { type Account, applyChange, changeAccount } from "./change-account.ts";
import { createSession } from "./sessions.ts";

export const DEMO_WELCOME_BONUS = 20;

type Registration = CheckedRequest<"registerByFingerId">;

const ATTRIBUTION_FIELDS: (keyof Registration)[] = [
  "source",
  "campaign",
  "inviteCode",
  "friendInviteCode",
  "fbclid",
  "fbc",
  "fbp",
  "domain",
  "phoneLanguage",
];

function newAccount(store: Store, request: Registration): Account {
  const attribution = Object.fromEntries(
    ATTRIBUTION_FIELDS.map((field) => [field, request[field]]),
  );
  return {
    id: `u${randomHex(store.random, 7)}`,
    version: 0,
    coins: 0,
    bonus: 0,
    ledger_seq: 0,
    kind: "guest",
    merged_into: null,
    merged_version: 0,
    vip_until: 0,
    invite_code: randomHex(store.random, 6).toUpperCase(),
    is_deep: request.isDeep,
    attribution: JSON.stringify(attribution),
    created_at: store.now(),
  };
}

/** The id of the guest that this `fingerId` opens. Asking twice, even at once, makes one guest. */
function findOrCreateGuest(
  store: Store,
  request: Registration,
): Promise<string> {
  const account = newAccount(store, request);
  return store.db.transaction().execute(async (db) => {
    const { account_id } = await db
      .insertInto("fingerprints")
      .values({ hash: digest(request.fingerId), account_id: account.id })
      .onConflict((conflict) =>
        conflict
          .column("hash")
          .doUpdateSet((row) => ({ hash: row.ref("excluded.hash") })),
      )
      .returning("account_id")
      .executeTakeFirstOrThrow();
    if (account_id !== account.id) return account_id;

    await db.insertInto("accounts").values(account).execute();
    if (store.settings.demo) {
      await applyChange(store, db, account, (change) =>
        postToLedger(change, "welcome", "demo", {
          coins: 0,
          bonus: DEMO_WELCOME_BONUS,
        }),
      );
    }
    return account.id;
  });
}

/** For a caller with no cookie. */
export async function openGuest(
  { store, visitor, network }: CallContext,
  request: Registration,
): Promise<void> {
  await enforceLimit(store, LIMITS.guestsByNetwork, network);
  const id = await findOrCreateGuest(store, request);
  const token = await changeAccount(store, id, (change) => {
    // It signed in just now, and a `fingerId` opens only a guest.
    if (change.account.kind !== "guest")
      throw new CallFailure("no-session", 401);
    return createSession(change);
  });
  visitor.setCookie(token);
}

/** Lets a device that holds a guest's cookie find the same guest if it later loses the cookie. */
export function rememberFingerprint(
  store: Store,
  fingerId: string,
  accountId: string,
): Promise<void> {
  return changeAccount(store, accountId, async ({ db, account }) => {
    if (account.kind !== "guest") return;
    await db
      .insertInto("fingerprints")
      .values({ hash: digest(fingerId), account_id: accountId })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  });
}
