import { type Migration, sql } from "kysely";

const STATEMENTS = [
  `alter table books add column status text not null default 'published'`,
  `create index books_on_sale on books (category) where status = 'published'`,
  `create table book_terms (
    book_id text primary key references books (id),
    terms text not null
  )`,
  `create index logs_by_time on logs (created_at)`,
];

export const publishing: Migration = {
  async up(db) {
    for (const statement of STATEMENTS) await sql.raw(statement).execute(db);
  },
};
