import { randomUUID } from "node:crypto";
import { type Migration, sql } from "kysely";

const SYNCED = `account_id text not null references accounts (id),
    version integer not null`;

const STATEMENTS = [
  `create table store (
    id integer primary key,
    epoch text not null,
    catalogue_version integer not null
  )`,
  `create table books (
    id text primary key,
    kind text not null,
    title text not null,
    author text not null,
    category text not null,
    synopsis text not null,
    language text not null,
    cover text not null,
    chapter_count integer not null,
    free_count integer not null,
    length integer not null,
    revision text not null,
    catalogue_version integer not null,
    created_at bigint not null
  )`,
  `create index books_by_age on books (created_at)`,
  `create index books_by_category on books (category, created_at)`,
  `create index books_by_language on books (language, created_at)`,
  `create table chapters (
    id text primary key,
    book_id text not null references books (id),
    matter text not null,
    position integer not null,
    title text not null,
    part text,
    revision text not null,
    price integer not null,
    length integer not null,
    bytes integer not null
  )`,
  `create index chapters_in_order on chapters (book_id, matter, position)`,
  `create table chapter_texts (
    chapter_id text primary key references chapters (id) on delete cascade,
    blocks text not null
  )`,
  `create table accounts (
    id text primary key,
    version integer not null,
    coins bigint not null,
    bonus bigint not null,
    ledger_seq integer not null,
    invite_code text not null unique,
    is_deep integer not null,
    attribution text not null,
    created_at bigint not null
  )`,
  `create table fingerprints (
    hash text primary key,
    account_id text not null references accounts (id) deferrable initially deferred
  )`,
  `create table sessions (
    token_hash text primary key,
    account_id text not null references accounts (id),
    created_at bigint not null
  )`,
  `create table receipts (
    account_id text not null references accounts (id),
    id text not null,
    refusal text,
    created_at bigint not null,
    primary key (account_id, id)
  )`,
  `create table library (
    ${SYNCED},
    book_id text not null references books (id),
    created_version integer not null,
    shelved_at bigint,
    read_at bigint,
    opened_chapter_id text,
    place text,
    downloaded integer not null,
    auto_unlock_price integer not null,
    primary key (account_id, book_id)
  )`,
  `create table ledger (
    ${SYNCED},
    seq integer not null,
    kind text not null,
    subject text not null,
    coins integer not null,
    bonus integer not null,
    created_at bigint not null,
    primary key (account_id, seq),
    unique (account_id, kind, subject)
  )`,
  `create index ledger_by_version on ledger (account_id, version)`,
  `create table unlocks (
    ${SYNCED},
    chapter_id text not null references chapters (id),
    book_id text not null,
    price integer not null,
    primary key (account_id, chapter_id)
  )`,
  `create index unlocks_by_version on unlocks (account_id, version)`,
  `create table loans (
    ${SYNCED},
    chapter_id text not null references chapters (id),
    book_id text not null,
    active integer not null,
    lent_at bigint not null,
    primary key (account_id, chapter_id)
  )`,
  `create table orders (
    account_id text not null references accounts (id),
    id text not null,
    provider text not null,
    status text not null,
    pack_id text not null,
    coins integer not null,
    bonus integer not null,
    money integer not null,
    currency text not null,
    created_at bigint not null,
    primary key (account_id, id)
  )`,
  `create table logs (
    account_id text not null references accounts (id),
    id text not null,
    kind text not null,
    payload text not null,
    created_at bigint not null,
    primary key (account_id, id)
  )`,
];

export const first: Migration = {
  async up(db) {
    for (const statement of STATEMENTS) await sql.raw(statement).execute(db);
    await sql`insert into store values (1, ${randomUUID()}, 0)`.execute(db);
  },
};
