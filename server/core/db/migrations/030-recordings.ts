import { type Migration, sql } from "kysely";

const STATEMENTS = [
  `alter table chapters add column recording text`,
  `create index books_recorded on books (kind, created_at) where kind <> 'novel'`,
];

export const recordings: Migration = {
  async up(db) {
    for (const statement of STATEMENTS) await sql.raw(statement).execute(db);
  },
};
