import { type Migration, sql } from "kysely";

export const placement: Migration = {
  async up(db) {
    await sql`alter table chapters rename column matter to placement`.execute(
      db,
    );
  },
};
