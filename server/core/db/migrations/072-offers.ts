import { type Migration, sql } from "kysely";

const STATEMENTS = [
  `alter table books add column offers text`,
  `alter table chapters add column ahead integer`,
  `create table allowances (
    account_id text not null references accounts (id),
    version integer not null,
    book_id text not null references books (id),
    free_through integer not null default 0,
    ticket_at bigint not null default 0,
    owns_book integer not null default 0,
    primary key (account_id, book_id)
  )`,
  // Readers who had skipped ahead go on from where they are.
  `insert into allowances (account_id, version, book_id, free_through)
    select u.account_id, 1, u.book_id, max(c.position)
    from unlocks u join chapters c on c.id = u.chapter_id join accounts a on a.id = u.account_id
    where a.has_paid = 0 group by u.account_id, u.book_id`,
  `create table voucher_batches (
    id text primary key,
    name text not null,
    coins integer not null,
    bonus integer not null,
    vip_days integer not null,
    for_book text,
    codes integer not null,
    uses integer not null,
    money integer not null,
    currency text not null,
    mode text not null,
    ends_at bigint,
    created_at bigint not null
  )`,
  `create table vouchers (
    hash text primary key,
    batch_id text not null references voucher_batches (id),
    used integer not null
  )`,
  `create index vouchers_by_batch on vouchers (batch_id)`,
];

export const offers: Migration = {
  async up(db) {
    for (const statement of STATEMENTS) await sql.raw(statement).execute(db);
  },
};
