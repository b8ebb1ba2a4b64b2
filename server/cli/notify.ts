import { randomHex } from "../../protocol/ids.ts";
import { findBook } from "../catalogue/books.ts";
import { audiencePage } from "../community/push/audience.ts";
import { BODY_LIMIT, TITLE_LIMIT } from "../community/push/send.ts";
import { OperatorError } from "../core/errors.ts";
import { queueJob } from "../core/jobs/queue.ts";
import { counted } from "../core/words.ts";
import { findAccount } from "../readers/accounts/change-account.ts";
import { say, sayJson, withServices } from "./terminal.ts";

const PATH_LIMIT = 500;

export interface NotifyOptions {
  title: string;
  body: string;
  url?: string;
  user?: string;
  book?: string;
  json?: boolean;
}

function checkLength(flag: string, text: string, limit: number): void {
  if (!text.trim() || [...text].length > limit)
    throw new OperatorError(
      "invalid",
      `${flag} must be 1 to ${limit} characters.`,
    );
}

function noticePath(path: string, noticeId: string): string {
  const base = "https://store.invalid";
  const url = path.startsWith("/") ? URL.parse(path, base) : null;
  if (url?.origin !== base || url.href.length > PATH_LIMIT)
    throw new OperatorError(
      "invalid",
      `--url must be a path in the app such as /discover, of at most ${PATH_LIMIT} characters.`,
    );
  url.searchParams.set("from", "notice");
  url.searchParams.set("noticeId", noticeId);
  return url.pathname + url.search;
}

export function notify({
  title,
  body,
  url,
  user,
  book,
  json,
}: NotifyOptions): Promise<void> {
  checkLength("--title", title, TITLE_LIMIT);
  checkLength("--body", body, BODY_LIMIT);
  return withServices(async (services) => {
    const { db } = services;
    if (user && !(await findAccount(db, user)))
      throw new OperatorError(
        "not-found",
        `There is no user "${user}" in this store.`,
      );
    if (book && !(await findBook(db, book)))
      throw new OperatorError(
        "not-found",
        `There is no book "${book}" in this store.`,
      );
    const noticeId = `n${randomHex(services.random, 6)}`;
    const message = {
      title,
      body,
      tag: noticeId,
      url: noticePath(url ?? (book ? `/bookInfo/${book}` : "/home"), noticeId),
    };

    const audience = { accountId: user, bookId: book };
    let devices = 0;
    for (
      let page = await audiencePage(db, audience);
      page.length > 0;
      page = await audiencePage(db, { ...audience, after: page.at(-1) })
    )
      devices += page.length;
    await queueJob({ services, db }, "notice", { audience, message });
    if (json) sayJson({ noticeId, devices });
    else
      say(
        `Queued for ${counted(devices, "device")}. A running server sends it.`,
      );
  });
}
