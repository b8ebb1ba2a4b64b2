import { uuid } from "../../protocol/ids.ts";
import { balance, type Wallet } from "../../protocol/prices.ts";
import {
  type Account,
  changeAccount,
  findAccount,
} from "../readers/accounts/change-account.ts";
import { OperatorError } from "../core/errors.ts";
import type { Store } from "../core/services.ts";
import { audit } from "../money/wallet/audit.ts";
import { postToLedger } from "../money/wallet/ledger.ts";
import { complain, counted, say, sayJson, withStore } from "./terminal.ts";

interface Output {
  json?: boolean;
}

export async function requireAccount(
  { db }: Store,
  userId: string,
): Promise<Account> {
  const account = await findAccount(db, userId);
  if (account?.merged_into)
    throw new OperatorError(
      `"${userId}" was merged into "${account.merged_into}". Use that ID.`,
    );
  if (account?.kind === "deleted")
    throw new OperatorError(`"${userId}" was deleted by its reader.`);
  if (account) return account;
  throw new OperatorError(
    `There is no user "${userId}" in this store. Readers find their ID on the Me page.`,
  );
}

async function printUser(
  store: Store,
  userId: string,
  { json }: Output,
): Promise<void> {
  const { coins, bonus, created_at } = await requireAccount(store, userId);
  const { unlocked } = await store.db
    .selectFrom("unlocks")
    .select(({ fn }) => fn.countAll<number>().as("unlocked"))
    .where("account_id", "=", userId)
    .executeTakeFirstOrThrow();
  if (json)
    sayJson({
      userId,
      coins,
      bonus,
      unlocked,
      createdAt: new Date(created_at).toISOString(),
    });
  else
    say(
      `${userId} has ${counted(coins, "coin")}, ${bonus} bonus and ${counted(unlocked, "unlocked chapter")}.`,
    );
}

export function showUser(userId: string, output: Output): Promise<void> {
  return withStore((store) => printUser(store, userId, output));
}

export function grant(userId: string, options: Wallet & Output): Promise<void> {
  if (balance(options) === 0)
    throw new OperatorError(
      "Say what to grant, with --coins N, --bonus N or both.",
    );
  return withStore(async (store) => {
    await requireAccount(store, userId);
    await changeAccount(store, userId, (change) =>
      postToLedger(change, "grant", uuid(store.random), options),
    );
    await printUser(store, userId, options);
  });
}

export function auditLedger({ json }: Output): Promise<void> {
  return withStore(async ({ db }) => {
    const problems = await audit(db);
    if (problems.length > 0) process.exitCode = 1;
    if (json) return sayJson({ ok: problems.length === 0, problems });
    for (const { userId, problem } of problems)
      complain(`${userId}: ${problem}`);
    say(
      problems.length > 0
        ? `Found ${counted(problems.length, "problem")}.`
        : "Every balance and unlock agrees with the ledger.",
    );
  });
}
