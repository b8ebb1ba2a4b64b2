import { type Migration, sql } from "kysely";

const STATEMENTS = [
  `alter table accounts add column kind text not null default 'guest'`,
  `alter table accounts add column merged_into text references accounts (id)`,
  `alter table accounts add column merged_version integer not null default 0`,
  `create index accounts_by_successor on accounts (merged_into)`,
  `create index sessions_by_account on sessions (account_id)`,
  `create index fingerprints_by_account on fingerprints (account_id)`,
  `create table identities (
    provider text not null,
    subject text not null,
    account_id text not null references accounts (id),
    password_hash text,
    primary key (provider, subject)
  )`,
  `create index identities_by_account on identities (account_id)`,
  `create table profiles (
    account_id text primary key references accounts (id),
    name text not null default '',
    description text not null default '',
    avatar_id text unique,
    avatar text
  )`,
  `create table email_codes (
    email text primary key,
    code_hash text not null,
    tries integer not null,
    expires_at bigint not null
  )`,
  `create table tickets (
    hash text primary key,
    purpose text not null,
    subject text not null,
    expires_at bigint not null
  )`,
  `create index tickets_by_subject on tickets (subject)`,
];

export const accounts: Migration = {
  async up(db) {
    for (const statement of STATEMENTS) await sql.raw(statement).execute(db);
  },
};
