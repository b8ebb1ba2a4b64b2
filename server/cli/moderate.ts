import { eraseComment, findComment } from "../community/comments.ts";
import type { Db } from "../core/db/schema.ts";
import { OperatorError } from "../core/errors.ts";
import type { Services } from "../core/services.ts";
import { counted } from "../core/words.ts";
import { FOR_EVER, setBan } from "../readers/accounts/bans.ts";
import { changeAccount } from "../readers/accounts/change-account.ts";
import { say, sayJson, withServices } from "./terminal.ts";
import { requireAccount } from "./wallet.ts";

export interface ModerateOptions {
  remove?: string;
  keep?: string;
  ban?: string;
  unban?: string;
  json?: boolean;
}

function reportedComments(db: Db) {
  return db
    .selectFrom("comments")
    .innerJoin("comment_marks", "comment_id", "comments.id")
    .select(({ fn }) => [
      "comments.id",
      "comments.account_id as userId",
      "book_id as bookId",
      "text",
      fn.countAll<number>().as("reports"),
    ])
    .where((row) => row.and({ reported: 1, reviewed: 0 }))
    .where("text", "!=", "")
    .groupBy("comments.id")
    .orderBy("reports", "desc")
    .execute();
}

async function requireComment(db: Db, id: string) {
  const comment = await findComment(db, id);
  if (comment) return comment;
  throw new OperatorError("not-found", `There is no comment "${id}".`);
}

async function act(
  services: Services,
  { remove, keep, ban, unban }: ModerateOptions,
): Promise<void> {
  const { db } = services;
  // All are looked up first, so that a mistyped id changes nothing.
  const [removed, kept] = [
    remove && (await requireComment(db, remove)),
    keep && (await requireComment(db, keep)),
  ];
  const [banned, pardoned] = [
    ban && (await requireAccount(services, ban)),
    unban && (await requireAccount(services, unban)),
  ];
  if (removed)
    await changeAccount(services, removed.account_id, (change) =>
      eraseComment(change, { commentId: removed.id }),
    );
  if (kept)
    await db
      .updateTable("comments")
      .set({ reviewed: 1 })
      .where("id", "=", kept.id)
      .execute();
  if (banned) await setBan(db, banned.id, "comments", FOR_EVER);
  if (pardoned)
    for (const subject of ["comments", "ads"] as const)
      await setBan(db, pardoned.id, subject, 0);
}

export function moderate(options: ModerateOptions): Promise<void> {
  return withServices(async (services) => {
    await act(services, options);
    const { remove, keep, ban, unban, json } = options;
    const done = { Removed: remove, Kept: keep, Banned: ban, Unbanned: unban };
    for (const [verb, id] of Object.entries(done))
      if (id && !json) say(`${verb} ${id}.`);
    const reported = await reportedComments(services.db);
    if (json) return sayJson(reported);
    for (const { id, userId, reports, text } of reported) {
      say(`${id}  by ${userId}, ${counted(reports, "report")}`);
      say(`  ${text}`);
    }
    say(`${counted(reported.length, "reported comment")} to review.`);
  });
}
