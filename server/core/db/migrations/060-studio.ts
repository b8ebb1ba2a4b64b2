import { type Migration, sql } from "kysely";

const OF_STAFF = `staff_id text not null references staff (id)`;
const OF_BOOK = `book_id text not null references books (id)`;

const STATEMENTS = [
  `create table staff (
    id text primary key,
    email text not null unique,
    role text not null,
    author_id text,
    created_at bigint not null
  )`,
  `create table staff_books (${OF_STAFF}, ${OF_BOOK}, primary key (staff_id, book_id))`,
  `create table staff_invitations (
    hash text primary key,
    email text not null,
    access text not null,
    expires_at bigint not null
  )`,
  `create table staff_sessions (hash text primary key, ${OF_STAFF}, expires_at bigint not null)`,
  `create table staff_passkeys (
    id text primary key,
    ${OF_STAFF},
    public_key text not null,
    counter bigint not null,
    created_at bigint not null
  )`,
  `create table audit_log (
    id text primary key,
    email text not null,
    action text not null,
    details text not null,
    created_at bigint not null
  )`,
  `create table drafts (
    chapter_id text primary key,
    ${OF_BOOK},
    title text not null,
    blocks text not null,
    version text not null,
    base_revision text not null,
    email text not null,
    publish_at bigint,
    saved_at bigint not null
  )`,
  `create index drafts_by_book on drafts (book_id)`,
  `create table chapter_versions (
    id text primary key,
    chapter_id text not null,
    ${OF_BOOK},
    title text not null,
    blocks text not null,
    email text not null,
    was_published integer not null,
    saved_at bigint not null
  )`,
  `create index chapter_versions_by_chapter on chapter_versions (chapter_id, saved_at)`,
  `create table uploads (
    id text primary key,
    staff_id text not null,
    name text not null,
    target_id text,
    state text not null,
    progress integer not null,
    preview text,
    problem text,
    expires_at bigint not null
  )`,
  `create table failed_jobs (
    id text primary key,
    kind text not null,
    payload text not null,
    cause text not null,
    is_given_up integer not null,
    failed_at bigint not null,
    expires_at bigint not null
  )`,
  `alter table comments add column held integer not null default 0`,
  `create index comments_by_time on comments (created_at)`,
  `create index comments_held on comments (created_at) where held = 1`,
  `create index comment_marks_reported on comment_marks (comment_id) where reported = 1`,
  `create index support_messages_by_time on support_messages (created_at)`,
  `create index books_unlisted on books (created_at) where status != 'published'`,
  `create index orders_by_own_id on orders (id)`,
  `create index orders_by_payment_id on orders (payment_id)`,
  `create index orders_by_receipt_address on orders (email)`,
];

export const studio: Migration = {
  async up(db) {
    for (const statement of STATEMENTS) await sql.raw(statement).execute(db);
  },
};
