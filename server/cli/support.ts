import { SUPPORT_MESSAGE_LIMIT } from "../../protocol/community.ts";
import { changeAccount } from "../readers/accounts/change-account.ts";
import { plainWords } from "../community/plain-words.ts";
import { answerSupport, readSupportThread } from "../community/support.ts";
import type { Db } from "../core/db/schema.ts";
import { OperatorError } from "../core/errors.ts";
import { say, sayJson, withServices } from "./terminal.ts";
import { requireAccount } from "./wallet.ts";

const PREVIEW_LENGTH = 70;

export interface SupportOptions {
  reply?: string;
  json?: boolean;
}

/** Threads in which the reader wrote last, the longest waiting first. */
function waitingThreads(db: Db) {
  return db
    .selectFrom("support_messages as last")
    .select(["account_id as userId", "text", "created_at as time"])
    .where("from_store", "=", 0)
    .where(({ not, exists, selectFrom }) =>
      not(
        exists(
          selectFrom("support_messages as later")
            .select("id")
            .whereRef("later.account_id", "=", "last.account_id")
            .whereRef("later.created_at", ">", "last.created_at"),
        ),
      ),
    )
    .orderBy("created_at")
    .execute();
}

async function listWaiting(db: Db, json?: boolean): Promise<void> {
  const threads = await waitingThreads(db);
  if (json) return sayJson(threads);
  for (const { userId, time, text } of threads)
    say(
      `${userId}  ${new Date(time).toISOString()}  ${text.slice(0, PREVIEW_LENGTH)}`,
    );
  if (threads.length === 0) say("Nobody is waiting for an answer.");
}

export function support(
  userId: string | undefined,
  { reply, json }: SupportOptions,
): Promise<void> {
  const text = plainWords(reply ?? "");
  if (reply !== undefined && (!text || text.length > SUPPORT_MESSAGE_LIMIT))
    throw new OperatorError(
      "invalid",
      `--reply must be 1 to ${SUPPORT_MESSAGE_LIMIT} characters.`,
    );
  if (text && !userId)
    throw new OperatorError(
      "invalid",
      "Say whom to answer: dogear support USER_ID --reply TEXT",
    );
  return withServices(async (services) => {
    if (!userId) return listWaiting(services.db, json);
    const { id } = await requireAccount(services, userId);
    if (text)
      await changeAccount(services, id, (change) =>
        answerSupport(change, text),
      );
    const thread = await readSupportThread(services.db, id);
    if (json) return sayJson(thread);
    for (const message of thread) {
      say(
        `${new Date(message.time).toISOString()}  ${message.isFromStore ? "You" : id}`,
      );
      for (const line of message.text.split("\n")) say(`  ${line}`);
    }
    if (thread.length === 0) say(`${id} has not written.`);
  });
}
