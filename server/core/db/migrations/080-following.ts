import { type Migration, sql } from "kysely";

const STATEMENTS = [
  `alter table books add column age integer not null default 0`,
  `alter table books add column warnings text not null default '[]'`,
  `alter table books add column paused integer not null default 0`,
  `alter table books add column next_at bigint`,
  `alter table books add column other_script text not null default ''`,
  `alter table books add column is_discussed integer not null default 0`,
  `alter table chapters add column published_at bigint`,
  `update chapters set published_at = 0 where matter = 'story'
    and book_id in (select id from books where status <> 'draft')`,
  `alter table comments add column block integer`,
  `alter table comments add column paragraph text`,
  `alter table comments add column revision text`,
  `alter table comments add column spoiler integer not null default 0`,
  `alter table comments add column review integer not null default 0`,
  `alter table comments add column by_author integer not null default 0`,
  `create table choices (
    account_id text not null references accounts (id),
    name text not null,
    value text not null,
    version integer not null,
    primary key (account_id, name)
  )`,
  `create index choices_by_name on choices (name, account_id)`,
  `create table withdrawn_books (id text primary key, catalogue_version integer not null)`,
  `create index withdrawn_by_version on withdrawn_books (catalogue_version)`,
  `insert into withdrawn_books select id, catalogue_version from books where status = 'unpublished'`,
  `create table search_misses (
    day text not null,
    query text not null,
    searches integer not null,
    expires_at bigint not null,
    primary key (day, query)
  )`,
  // What follows from a book's terms and title is worked out when it is saved.
  `insert into jobs (id, kind, payload, run_at, claims, failures)
    select 'refresh-books all', 'refresh-books', '{"after":""}', 0, 0, 0 from store
    where exists (select 1 from books)`,
];

export const following: Migration = {
  async up(db) {
    for (const statement of STATEMENTS) await sql.raw(statement).execute(db);
  },
};
