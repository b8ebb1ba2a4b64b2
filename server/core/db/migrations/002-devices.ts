import { type Migration, sql } from "kysely";

export const devices: Migration = {
  async up(db) {
    await sql`create table devices (
      account_id text not null references accounts (id),
      id text not null,
      last_seq integer not null,
      primary key (account_id, id)
    )`.execute(db);
  },
};
