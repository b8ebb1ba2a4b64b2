import { type Migration, sql } from "kysely";

const STATEMENTS = [
  `create table push_subscriptions (
    id text primary key,
    account_id text not null references accounts (id),
    subscription text not null,
    language text not null,
    new_chapters integer not null,
    saved_at bigint not null
  )`,
  `create index push_subscriptions_by_account on push_subscriptions (account_id)`,
  `create table push_news (
    subscription_id text not null references push_subscriptions (id) on delete cascade,
    book_id text not null references books (id),
    first_number integer not null,
    primary key (subscription_id, book_id)
  )`,
];

export const push: Migration = {
  async up(db) {
    for (const statement of STATEMENTS) await sql.raw(statement).execute(db);
  },
};
