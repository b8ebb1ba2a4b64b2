import { type Migration, sql } from "kysely";
import { digest } from "../../digest.ts";

const STATEMENTS = [
  `create table authors (id text primary key, name text not null unique)`,
  `alter table books add column author_id text`,
  `alter table books add column author_share integer`,
  `create index books_by_author_id on books (author_id)`,
];

export const authors: Migration = {
  async up(db) {
    for (const statement of STATEMENTS) await sql.raw(statement).execute(db);
    const { rows } = await sql<{
      author: string;
    }>`select distinct author from books`.execute(db);
    for (const { author } of rows)
      await sql`insert into authors values (${`a${digest(author, 11)}`}, ${author})`.execute(
        db,
      );
    await sql`update books set author_id = (select id from authors where name = books.author)`.execute(
      db,
    );
  },
};
