import { type Migration, sql } from "kysely";

const STATEMENTS = [
  `alter table library add column trail text`,
  `alter table library add column read_runs text`,
  `alter table library add column trail_version integer not null default 0`,
  `alter table library add column read_by text`,
  `alter table annotations add column device_id text`,
];

export const trail: Migration = {
  async up(db) {
    for (const statement of STATEMENTS) await sql.raw(statement).execute(db);
  },
};
