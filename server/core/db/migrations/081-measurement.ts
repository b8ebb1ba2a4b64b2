import { type Migration, sql } from "kysely";

const STATEMENTS = [
  `create table arrivals (
    visitor_id text primary key,
    source text not null,
    campaign text not null,
    creative text not null,
    arrived_at bigint not null,
    has_read integer not null default 0,
    met_paywall integer not null default 0
  )`,
  `create index arrivals_by_time on arrivals (arrived_at)`,
  `create table ad_consents (
    account_id text primary key references accounts (id),
    facts text not null
  )`,
  `create table sent_conversions (id text primary key, expires_at bigint not null)`,
  `create table ad_spend (
    source text not null,
    campaign text not null,
    creative text not null,
    first_day text not null,
    last_day text not null,
    currency text not null,
    money bigint not null,
    primary key (source, campaign, creative, first_day)
  )`,
];

export const measurement: Migration = {
  async up(db) {
    for (const statement of STATEMENTS) await sql.raw(statement).execute(db);
    const isPostgres = db
      .getExecutor()
      .adapter.constructor.name.startsWith("Postgres");
    const json = sql.raw(isPostgres ? "attribution::json" : "attribution");
    await sql`insert into arrivals
      select id, coalesce(${json} ->> 'source', ''), coalesce(${json} ->> 'campaign', ''), '', created_at,
        case when exists (select 1 from library where account_id = accounts.id and place is not null) then 1 else 0 end,
        case when exists (
          select 1 from library join chapters on chapters.id = opened_chapter_id
          where account_id = accounts.id and price > 0) then 1 else 0 end
      from accounts`.execute(db);
  },
};
