import { type Migration, sql } from "kysely";

const STATEMENTS = [
  `create table jobs (
    id text primary key,
    kind text not null,
    payload text not null,
    run_at bigint not null,
    claims integer not null,
    failures integer not null
  )`,
  `create index jobs_by_time on jobs (run_at)`,
  `create table rate_limits (
    hash text primary key,
    used integer not null,
    expires_at bigint not null
  )`,
  `create index rate_limits_by_time on rate_limits (expires_at)`,
];

export const jobs: Migration = {
  async up(db) {
    for (const statement of STATEMENTS) await sql.raw(statement).execute(db);
  },
};
