import { randomHex } from "../../../protocol/ids.ts";
import { HOUR_MS } from "../../../protocol/store-day.ts";
import { type Actor, authorize } from "../../core/actor.ts";
import { digest } from "../../core/digest.ts";
import type { Services } from "../../core/services.ts";

const PAGE = 50;
const LONGEST_TEXT = 120;
const LONGEST_LIST = 20;
/** A chapter's text has its versions, and a reader's mail is erased with the reader. */
const LEFT_OUT =
  "blocks cuts picture sheet reply response was version madeOn revision".split(
    " ",
  );

function brief(key: string, value: unknown): unknown {
  if (LEFT_OUT.includes(key)) return undefined;
  if (Array.isArray(value)) return value.slice(0, LONGEST_LIST);
  return typeof value === "string" ? value.slice(0, LONGEST_TEXT) : value;
}

/** An editor saves every few seconds, so an hour's saves of one chapter share a line. */
function idOf(
  { now, random }: Services,
  email: string,
  action: string,
  { chapterId }: { chapterId?: string },
): string {
  const [time, tail] =
    action === "saveDraft"
      ? [now() - (now() % HOUR_MS), digest(`${email} ${chapterId}`, 12)]
      : [now(), randomHex(random, 6)];
  // Ids sort by time, so that a page is read from the primary key.
  return time.toString(16).padStart(12, "0") + tail;
}

/** Call it in the transaction of the change. */
export async function recordChange(
  services: Services,
  email: string,
  action: string,
  details: object,
): Promise<void> {
  const { db, now } = services;
  await db
    .insertInto("audit_log")
    .values({
      id: idOf(services, email, action, details),
      email,
      action,
      details: JSON.stringify(details, brief),
      created_at: now(),
    })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** Newest first. */
export async function readAuditLog(
  { db }: Services,
  actor: Actor,
  { after }: { after?: string },
) {
  authorize(actor);
  const rows = await db
    .selectFrom("audit_log")
    .select(["id", "email", "action", "details", "created_at as time"])
    .$if(!!after, (query) => query.where("id", "<", after!))
    .orderBy("id", "desc")
    .limit(PAGE)
    .execute();
  return { rows, next: rows[PAGE - 1]?.id };
}
