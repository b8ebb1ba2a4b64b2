import type { InviteConfig } from "../../../protocol/earning.ts";
import { DAY_MS } from "../../../protocol/store-day.ts";
import type { Db, LedgerKind } from "../../core/db/schema.ts";
import { CallFailure } from "../../core/errors.ts";
import { queueJob } from "../../core/jobs/queue.ts";
import type { Services } from "../../core/services.ts";
import {
  type Account,
  type AccountChange,
  changeAccount,
  findAccount,
} from "../../readers/accounts/change-account.ts";
import { postToLedger } from "../wallet/ledger.ts";

/** An older account was not brought by anyone. */
const NEW_FOR_MS = 7 * DAY_MS;

function attributionOf(account: Account): { friendInviteCode?: string } {
  return JSON.parse(account.attribution) as { friendInviteCode?: string };
}

async function subjectsOf(
  db: Db,
  accountId: string,
  kind: LedgerKind,
): Promise<string[]> {
  const lines = await db
    .selectFrom("ledger")
    .select("subject")
    .where((row) => row.and({ account_id: accountId, kind }))
    .execute();
  return lines.map(({ subject }) => subject);
}

/** The account behind a code, unless it is the invited reader's own, or the one that they invited. */
async function inviterOf(
  db: Db,
  friend: Account,
  code = attributionOf(friend).friendInviteCode,
): Promise<Account | undefined> {
  if (!code || !/^\w+$/.test(code)) return undefined;
  const owner = await db
    .selectFrom("accounts")
    .selectAll()
    .where("invite_code", "=", code.toUpperCase())
    .executeTakeFirst();
  const inviter = owner?.merged_into
    ? await findAccount(db, owner.merged_into)
    : owner;
  if (!inviter || inviter.id === friend.id || inviter.kind === "deleted")
    return undefined;
  return attributionOf(inviter).friendInviteCode?.toUpperCase() ===
    friend.invite_code
    ? undefined
    : inviter;
}

export async function inviteConfig({
  db,
  services,
  account,
  now,
}: AccountChange): Promise<InviteConfig> {
  const { inviteBonus, invitesAnAccount } = services.settings.rewards;
  return {
    inviteCode: account.invite_code,
    awardGold: inviteBonus,
    limit: invitesAnAccount,
    invited: (await subjectsOf(db, account.id, "invite")).length,
    mayEnterCode:
      now - account.created_at < NEW_FOR_MS && !(await inviterOf(db, account)),
  };
}

export async function enterInviteCode(
  change: AccountChange,
  friendInviteCode: string,
): Promise<void> {
  const { db, account } = change;
  if (!(await inviteConfig(change)).mayEnterCode)
    throw new CallFailure("too-late");
  if (!(await inviterOf(db, account, friendInviteCode)))
    throw new CallFailure("not-found");
  account.attribution = JSON.stringify({
    ...attributionOf(account),
    friendInviteCode,
  });
  await db
    .updateTable("accounts")
    .set({ attribution: account.attribution })
    .where("id", "=", account.id)
    .execute();
}

/** Called when a reader turns a page. The inviter is paid by a job, as one change holds one account. */
export async function rewardInvitedReader(
  change: AccountChange,
): Promise<void> {
  const { db, services, account } = change;
  const { inviteBonus } = services.settings.rewards;
  if (
    account.kind !== "member" ||
    !attributionOf(account).friendInviteCode ||
    inviteBonus === 0
  )
    return;
  if ((await subjectsOf(db, account.id, "invited")).length > 0) return;
  const inviter = await inviterOf(db, account);
  if (!inviter) return;
  await postToLedger(change, "invited", "once", {
    coins: 0,
    bonus: inviteBonus,
  });
  await queueJob(change, "reward-inviter", {
    inviterId: inviter.id,
    friendId: account.id,
  });
}

export function rewardInviter(
  services: Services,
  { inviterId, friendId }: { inviterId: string; friendId: string },
): Promise<void> {
  const { inviteBonus, invitesAnAccount } = services.settings.rewards;
  return changeAccount(services, inviterId, async (change) => {
    const paidFor = await subjectsOf(change.db, change.account.id, "invite");
    if (
      paidFor.includes(friendId) ||
      paidFor.length >= invitesAnAccount ||
      change.account.id === friendId
    )
      return;
    await postToLedger(change, "invite", friendId, {
      coins: 0,
      bonus: inviteBonus,
    });
  });
}
