import type { Db, Tables } from "../../core/db/schema.ts";

type Subject = Tables["bans"]["subject"];

export const FOR_EVER = 8e15;

export async function isBanned(
  db: Db,
  accountId: string,
  subject: Subject,
  now: number,
): Promise<boolean> {
  const ban = await db
    .selectFrom("bans")
    .select("ends_at")
    .where((row) => row.and({ account_id: accountId, subject }))
    .executeTakeFirst();
  return !!ban && ban.ends_at > now;
}

/** An end in the past lifts it. */
export async function setBan(
  db: Db,
  accountId: string,
  subject: Subject,
  endsAt: number,
): Promise<void> {
  await db
    .insertInto("bans")
    .values({ account_id: accountId, subject, ends_at: endsAt })
    .onConflict((conflict) =>
      conflict
        .columns(["account_id", "subject"])
        .doUpdateSet({ ends_at: endsAt }),
    )
    .execute();
}
