import { sql } from "kysely";
import {
  COMMENT_PAGE_SIZE,
  type CommentPage,
  type Thread,
} from "../../protocol/comment-calls.ts";
import type { OwnComment } from "../../protocol/community-rows.ts";
import type { Db, Tables } from "../core/db/schema.ts";
import type { Services } from "../core/services.ts";

/** Hot comments are the most liked among this many of the newest. */
const HOT_POOL = 1000;

export function toOwnComment(row: Tables["comments"]): OwnComment {
  return {
    id: row.id,
    bookId: row.book_id,
    chapterId: row.chapter_id ?? undefined,
    parentId: row.parent_id ?? undefined,
    text: row.text,
    time: row.created_at,
  };
}

const LIKES = sql<number>`(select count(*) from comment_marks where comment_id = comments.id and liked = 1)`;
const REPLIES = sql<number>`(select count(*) from comments as reply where reply.parent_id = comments.id and reply.text <> '')`;

function comments(db: Db, viewerId: string) {
  return db
    .selectFrom("comments")
    .leftJoin("profiles", "profiles.account_id", "comments.account_id")
    .leftJoin("comment_marks as mine", (join) =>
      join
        .onRef("mine.comment_id", "=", "comments.id")
        .on("mine.account_id", "=", viewerId),
    )
    .selectAll("comments")
    .select([
      "profiles.name",
      "mine.liked",
      LIKES.as("likes"),
      REPLIES.as("replies"),
    ]);
}

async function pageOf(
  services: Services,
  query: ReturnType<typeof comments>,
  page: number,
): Promise<CommentPage> {
  const time = services.now();
  const rows = await query
    .orderBy("comments.id")
    .limit(COMMENT_PAGE_SIZE + 1)
    .offset(page * COMMENT_PAGE_SIZE)
    .execute();
  const list = rows.slice(0, COMMENT_PAGE_SIZE).map((row) => ({
    ...toOwnComment(row),
    name: (row.text && row.name) || "",
    likes: row.likes,
    replies: row.replies,
    liked: row.liked === 1,
  }));
  return { list, more: rows.length > COMMENT_PAGE_SIZE, time };
}

export function listThread(
  services: Services,
  viewerId: string,
  { bookId, chapterId, parentId, order }: Thread,
  page: number,
): Promise<CommentPage> {
  const inBook = comments(services.db, viewerId).where("book_id", "=", bookId);
  if (parentId) {
    const thread = inBook.where((row) =>
      row.or([
        row("comments.id", "=", parentId),
        row.and([row("parent_id", "=", parentId), row("text", "!=", "")]),
      ]),
    );
    return pageOf(services, thread.orderBy("created_at"), page);
  }

  const scope = chapterId ? { chapter_id: chapterId } : { book_id: bookId };
  const tops = inBook
    .where((row) => row.and(scope))
    .where("parent_id", "is", null)
    .where((row) => row.or([row("text", "!=", ""), row(REPLIES, ">", 0)]));
  if (order !== "hot")
    return pageOf(services, tops.orderBy("created_at", "desc"), page);
  const pool = services.db
    .selectFrom("comments")
    .select("id")
    .where((row) => row.and(scope))
    .orderBy("created_at", "desc")
    .limit(HOT_POOL);
  return pageOf(
    services,
    tops
      .where("comments.id", "in", pool)
      .orderBy("likes", "desc")
      .orderBy("created_at", "desc"),
    page,
  );
}

export function listActivity(
  services: Services,
  accountId: string,
  page: number,
): Promise<CommentPage> {
  const own = services.db
    .selectFrom("comments")
    .select("id")
    .where("account_id", "=", accountId);
  const query = comments(services.db, accountId)
    .where((row) =>
      row.or([
        row("comments.account_id", "=", accountId),
        row("parent_id", "in", own),
      ]),
    )
    .where("text", "!=", "");
  return pageOf(services, query.orderBy("created_at", "desc"), page);
}
