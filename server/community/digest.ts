import { sql } from "kysely";
import { MATURE_AGE } from "../../protocol/book.ts";
import { CHOICE } from "../../protocol/choices.ts";
import { randomHex } from "../../protocol/ids.ts";
import { DAY_MS, storeDay } from "../../protocol/store-day.ts";
import { nextRelease } from "../catalogue/schedule.ts";
import { queueJob } from "../core/jobs/queue.ts";
import { type Letter, queueMail } from "../core/mail/letter.ts";
import type { Services } from "../core/services.ts";
import { printable } from "../core/words.ts";
import {
  type AccountChange,
  changeAccount,
} from "../readers/accounts/change-account.ts";
import { accountsThatChose, saveChoice } from "./choices.ts";
import { followsBook } from "./following.ts";
import { AUDIENCE_PAGE } from "./push/audience.ts";
import { pushWords } from "./push/words.ts";

/** New chapters by mail: one letter a day at most, for all of a reader's books. */

const SENT_AT = { chapters: 1, minute: 19 * 60 };
const BOOKS_LISTED = 30;
const UNSUBSCRIBE = "unsubscribe ";
const LAST_SENT = "digest-sent";

export const UNSUBSCRIBE_PATH = "/content/unsubscribe/";

const digestLetter: Letter<{ list: string; link: string }> = {
  en: ({ list, link }) => ({
    subject: "New chapters on Dogear",
    text: `${list}\n\nTo stop these mails: ${link}`,
  }),
  ru: ({ list, link }) => ({
    subject: "Новые главы в Dogear",
    text: `${list}\n\nОтписаться от этих писем: ${link}`,
  }),
  zh: ({ list, link }) => ({
    subject: "Dogear 有新章节",
    text: `${list}\n\n退订此类邮件：${link}`,
  }),
  pt: ({ list, link }) => ({
    subject: "Novos capítulos no Dogear",
    text: `${list}\n\nPara não receber mais estes e-mails: ${link}`,
  }),
};

export async function planDigests(
  services: Services,
  { bookId, after }: { bookId: string; after: string },
): Promise<void> {
  const { db, settings } = services;
  const rows = await accountsThatChose(db, CHOICE.digest)
    .where(await followsBook(db, bookId))
    .where("account_id", ">", after)
    .orderBy("account_id")
    .limit(AUDIENCE_PAGE)
    .execute();
  const runAt = nextRelease(SENT_AT, services.now(), settings.timeZone);
  for (const { account_id: accountId } of rows)
    await queueJob(
      { services, db },
      "digest",
      { accountId, since: runAt - 2 * DAY_MS },
      { runAt, key: `${accountId} ${storeDay(runAt, settings.timeZone)}` },
    );
  const last = rows[AUDIENCE_PAGE - 1]?.account_id;
  if (last)
    await queueJob({ services, db }, "plan-digests", { bookId, after: last });
}

async function newsSince(
  { db, account }: AccountChange,
  choices: Map<string, string>,
  since: number,
) {
  const { rows } = await sql<{
    id: string;
    title: string;
    first: number;
    count: number;
  }>`
    select books.id, books.title, min(position) as first, count(*) as count
    from books join chapters on chapters.book_id = books.id
    where status = 'published' and placement = 'story' and published_at > ${since}
      and age < ${choices.get(CHOICE.mature) ? 100 : MATURE_AGE}
      and books.id in (
        select book_id from library where account_id = ${account.id} and shelved_at is not null
        union select id from books where author_id in (
          select substr(name, 8) from choices where account_id = ${account.id} and name like 'follow %' and value <> ''))
    group by books.id, books.title order by books.title limit ${BOOKS_LISTED}`.execute(
    db,
  );
  return rows;
}

export function sendDigest(
  services: Services,
  { accountId, since }: { accountId: string; since: number },
): Promise<void> {
  return changeAccount(services, accountId, async (change) => {
    const { db, account, now } = change;
    const rows = await db
      .selectFrom("choices")
      .select(["name", "value"])
      .where("account_id", "=", account.id)
      .execute();
    const choices = new Map(rows.map(({ name, value }) => [name, value]));
    const language = choices.get(CHOICE.digest);
    const address = await db
      .selectFrom("identities")
      .select("subject")
      .where("account_id", "=", account.id)
      .where("provider", "=", "email")
      .executeTakeFirst();
    const news = await newsSince(
      change,
      choices,
      Math.max(since, Number(choices.get(LAST_SENT) ?? 0)),
    );
    if (!language || !address || news.length === 0) return;

    const name =
      [...choices.keys()].find((each) => each.startsWith(UNSUBSCRIBE)) ??
      UNSUBSCRIBE + randomHex(services.random, 16);
    await saveChoice(change, name, "yes");
    await saveChoice(change, LAST_SENT, String(now));
    const { publicUrl } = services.settings;
    const link = publicUrl + UNSUBSCRIBE_PATH + name.slice(UNSUBSCRIBE.length);
    const list = news
      .map(
        ({ id, title, first, count }) =>
          `${printable(title)} · ${pushWords(language).newChapters(count)}\n${publicUrl}/reading/${id}/${first}`,
      )
      .join("\n\n");
    await queueMail(
      change,
      { to: address.subject, language, unsubscribeUrl: link },
      digestLetter,
      { list, link },
    );
  });
}

/** The account whose mail a link came in, and that mail's language. */
export async function findSubscriber(
  { db }: Services,
  token: string,
): Promise<{ accountId: string; language?: string } | undefined> {
  const row = await accountsThatChose(
    db,
    UNSUBSCRIBE + token,
  ).executeTakeFirst();
  if (!row) return undefined;
  const digest = await db
    .selectFrom("choices")
    .select("value")
    .where("account_id", "=", row.account_id)
    .where("name", "=", CHOICE.digest)
    .executeTakeFirst();
  return { accountId: row.account_id, language: digest?.value };
}

export function unsubscribe(
  services: Services,
  accountId: string,
): Promise<void> {
  return changeAccount(services, accountId, (change) =>
    saveChoice(change, CHOICE.digest, ""),
  );
}
