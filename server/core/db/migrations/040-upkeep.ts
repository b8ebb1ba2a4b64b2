import { type Migration, sql } from "kysely";

const STATEMENTS = [
  `alter table receipts add column device_id text`,
  `alter table receipts add column seq integer`,
  `create index receipts_by_device on receipts (account_id, device_id) where device_id is not null`,
  `create table nodes (
    id text primary key,
    host text not null,
    pid integer not null,
    expires_at bigint not null
  )`,
];

export const upkeep: Migration = {
  async up(db) {
    for (const statement of STATEMENTS) await sql.raw(statement).execute(db);
  },
};
