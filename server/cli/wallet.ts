import { uuid } from "../../protocol/ids.ts";
import { balance, type Wallet } from "../../protocol/prices.ts";
import { OperatorError } from "../core/errors.ts";
import type { Services } from "../core/services.ts";
import { counted } from "../core/words.ts";
import { audit } from "../money/wallet/audit.ts";
import { postToLedger } from "../money/wallet/ledger.ts";
import {
  type Account,
  changeAccount,
  findAccount,
} from "../readers/accounts/change-account.ts";
import { complain, say, sayJson, withServices } from "./terminal.ts";

interface Output {
  json?: boolean;
}

export async function requireAccount(
  { db }: Services,
  userId: string,
): Promise<Account> {
  const account = await findAccount(db, userId);
  if (account?.merged_into)
    throw new OperatorError(
      "invalid",
      `"${userId}" was merged into "${account.merged_into}". Use that ID.`,
    );
  if (account?.kind === "deleted")
    throw new OperatorError(
      "invalid",
      `"${userId}" was deleted by its reader.`,
    );
  if (account) return account;
  throw new OperatorError(
    "not-found",
    `There is no user "${userId}" in this store. Readers find their ID on the Me page.`,
  );
}

async function printUser(
  services: Services,
  userId: string,
  { json }: Output,
): Promise<void> {
  const { coins, bonus, created_at } = await requireAccount(services, userId);
  const { unlocked } = await services.db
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
  return withServices((services) => printUser(services, userId, output));
}

export function grant(userId: string, options: Wallet & Output): Promise<void> {
  if (balance(options) === 0)
    throw new OperatorError(
      "invalid",
      "Say what to grant, with --coins N, --bonus N or both.",
    );
  return withServices(async (services) => {
    await requireAccount(services, userId);
    await changeAccount(services, userId, (change) =>
      postToLedger(change, "grant", uuid(services.random), options),
    );
    await printUser(services, userId, options);
  });
}

export function auditLedger({ json }: Output): Promise<void> {
  return withServices(async ({ db }) => {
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
