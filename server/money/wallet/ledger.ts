import type { Wallet } from "../../../protocol/prices.ts";
import type { LedgerLine } from "../../../protocol/wallet.ts";
import type { AccountChange } from "../../readers/accounts/change-account.ts";
import type { Db, LedgerKind } from "../../core/db/schema.ts";
import { changedSince } from "../../readers/sync/feed.ts";

/** The only way that a balance changes. The database refuses a second line of one kind and subject. */
export async function postToLedger(
  change: AccountChange,
  kind: LedgerKind,
  subject: string,
  { coins, bonus }: Wallet,
  money?: number,
): Promise<void> {
  const { account } = change;
  account.coins += coins;
  account.bonus += bonus;
  account.ledger_seq += 1;
  if (kind === "grant") account.has_paid = 1;
  await change.db
    .insertInto("ledger")
    .values({
      ...change.stamp(),
      seq: account.ledger_seq,
      kind,
      subject,
      coins,
      bonus,
      money,
      created_at: change.now,
    })
    .execute();
}

/** Pays a reward. Free bonus that the account once had twice comes off it. */
export async function postReward(
  change: AccountChange,
  kind: LedgerKind,
  subject: string,
  bonus: number,
): Promise<void> {
  const { account } = change;
  await postToLedger(change, kind, subject, { coins: 0, bonus });
  const repaid = Math.min(account.bonus_owed, bonus);
  if (repaid === 0) return;
  account.bonus_owed -= repaid;
  await postToLedger(change, "counted-once", `${kind} ${subject}`, {
    coins: 0,
    bonus: -repaid,
  });
}

interface LedgerRange {
  afterVersion?: number;
  beforeSeq?: number;
  limit: number;
}

/** Newest first. */
export async function readLedger(
  db: Db,
  accountId: string,
  range: LedgerRange,
): Promise<LedgerLine[]> {
  let query = db
    .selectFrom("ledger")
    .leftJoin("chapters", "chapters.id", "ledger.subject")
    .leftJoin("books", "books.id", "chapters.book_id")
    .select([
      "seq",
      "ledger.kind",
      "coins",
      "bonus",
      "ledger.created_at as time",
      "books.title",
      "position",
    ])
    .where(changedSince(accountId, range.afterVersion ?? 0));
  if (range.beforeSeq !== undefined)
    query = query.where("seq", "<", range.beforeSeq);
  const rows = await query.orderBy("seq", "desc").limit(range.limit).execute();
  return rows.map(({ title, position, ...line }) => ({
    ...line,
    bookTitle: title ?? undefined,
    chapterNumber: position ?? undefined,
  }));
}
