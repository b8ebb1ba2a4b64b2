import { type Migration, sql } from "kysely";

const ORDERS = {
  newest: "created_at",
  updated: "updated_at",
  popular: "readers",
  longest: "length",
};

/** Every list on home reads the top of one index, however large the catalogue. */
function listIndexes(): string[] {
  const scopes = ["", "category", "language", "language, category"];
  return scopes.flatMap((scope, number) => {
    const on = (column: string) =>
      `on books (${scope && `${scope}, `}${column}, id)`;
    return [
      ...Object.entries(ORDERS).map(
        ([name, column]) =>
          `create index books_${name}_${number} ${on(column)}`,
      ),
      `create index books_finished_${number} ${on("readers")} where finished = 1`,
      `create index books_free_${number} ${on("readers")} where free_count = chapter_count`,
    ];
  });
}

export const storefront: Migration = {
  async up(db) {
    // A prefix is looked up as a range, which needs byte order. It is SQLite's default.
    const isPostgres = db
      .getExecutor()
      .adapter.constructor.name.startsWith("Postgres");
    const word = `text ${isPostgres ? 'collate "C"' : ""} not null`;
    const packed = isPostgres ? "" : "without rowid";
    const statements = [
      `alter table books add column tags text not null default '[]'`,
      `alter table books add column finished integer not null default 0`,
      `alter table books add column updated_at bigint not null default 0`,
      `alter table books add column readers integer not null default 0`,
      `drop index books_by_age`,
      `drop index books_by_category`,
      `drop index books_by_language`,
      ...listIndexes(),
      `create index books_by_author on books (author, readers)`,
      `create index library_by_book on library (book_id, account_id)`,
      `create table search_words (
        word ${word},
        distance integer not null,
        book_id text not null references books (id),
        primary key (word, distance, book_id)
      ) ${packed}`,
      `create index search_words_by_book on search_words (book_id, word)`,
      `create table search_typos (
        shortened ${word},
        word ${word},
        primary key (shortened, word)
      ) ${packed}`,
      `create table store_values (name text primary key, value text not null)`,
    ];
    for (const statement of statements) await sql.raw(statement).execute(db);
  },
};
