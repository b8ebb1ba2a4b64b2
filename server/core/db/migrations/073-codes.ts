import { type Migration, sql } from "kysely";

const STATEMENTS = [
  `create table live_codes (
    email text not null,
    code_hash text not null,
    asker_id text not null default '',
    asker_tries integer not null default 0,
    tries integer not null,
    expires_at bigint not null,
    primary key (email, code_hash)
  )`,
  `insert into live_codes (email, code_hash, tries, expires_at)
    select email, code_hash, tries, expires_at from email_codes`,
  `drop table email_codes`,
  `alter table live_codes rename to email_codes`,
];

/** An address may have several codes at once. */
export const codes: Migration = {
  async up(db) {
    for (const statement of STATEMENTS) await sql.raw(statement).execute(db);
  },
};
