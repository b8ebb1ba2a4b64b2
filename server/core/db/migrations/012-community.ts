import { type Migration, sql } from "kysely";

const OWNED = `account_id text not null references accounts (id)`;

const STATEMENTS = [
  `create table comments (
    id text primary key,
    ${OWNED},
    version integer not null,
    book_id text not null references books (id),
    chapter_id text,
    parent_id text,
    text text not null,
    reviewed integer not null,
    created_at bigint not null
  )`,
  `create index comments_by_book on comments (book_id, created_at)`,
  `create index comments_by_chapter on comments (chapter_id, created_at)`,
  `create index comments_by_parent on comments (parent_id, created_at)`,
  `create index comments_by_account on comments (account_id, created_at)`,
  `create table comment_marks (
    ${OWNED},
    version integer not null,
    comment_id text not null,
    liked integer not null,
    reported integer not null,
    primary key (account_id, comment_id)
  )`,
  `create index comment_marks_by_comment on comment_marks (comment_id, liked)`,
  `create table support_messages (
    ${OWNED},
    version integer not null,
    id text not null,
    from_store integer not null,
    text text not null,
    created_at bigint not null,
    primary key (account_id, id)
  )`,
  `create table bans (
    ${OWNED},
    subject text not null,
    ends_at bigint not null,
    primary key (account_id, subject)
  )`,
  `create table ad_tickets (
    ${OWNED},
    id text not null,
    state text not null,
    started_at bigint not null,
    paid_on text,
    expires_at bigint not null,
    primary key (account_id, id)
  )`,
];

export const community: Migration = {
  async up(db) {
    for (const statement of STATEMENTS) await sql.raw(statement).execute(db);
  },
};
