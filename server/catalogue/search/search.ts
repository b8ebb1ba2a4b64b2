import { type RawBuilder, sql } from "kysely";
import type { Book } from "../../../protocol/book.ts";
import {
  isOneTypoApart,
  queryWords,
  rankBooks,
  RESULT_LIMIT,
  SHORTEST_WITH_TYPO,
} from "../../../protocol/search.ts";
import { findBooks } from "../books.ts";
import type { Db } from "../../core/db/schema.ts";
import { shortenings } from "./index-book.ts";

/** Counting a word's books stops here: past it, the word is simply common. */
const COMMON = 2000;
const CANDIDATES = RESULT_LIMIT + 10;
const LAST_CHARACTER = "\u{10ffff}";

/** The condition that one word of the query puts on a column of indexed words. */
type Match = (column: RawBuilder<unknown>) => RawBuilder<unknown>;

const startsWith =
  (prefix: string): Match =>
  (column) =>
    sql`${column} >= ${prefix} and ${column} < ${prefix + LAST_CHARACTER}`;

const isAnyOf =
  (words: string[]): Match =>
  (column) =>
    sql`${column} in (${sql.join(words)})`;

async function bookCount(db: Db, match: Match): Promise<number> {
  const { rows } = await sql<{ books: number }>`
    select count(*) as books
    from (select 1 from search_words where ${match(sql`word`)} limit ${COMMON}) as some_books`.execute(
    db,
  );
  return rows[0]?.books ?? 0;
}

async function withTypo(db: Db, wanted: string): Promise<Match | undefined> {
  if (wanted.length < SHORTEST_WITH_TYPO) return undefined;
  const rows = await db
    .selectFrom("search_typos")
    .select("word")
    .distinct()
    .where("shortened", "in", shortenings(wanted))
    .execute();
  const near = rows
    .map(({ word }) => word)
    .filter((word) => isOneTypoApart(word, wanted));
  return near.length > 0 ? isAnyOf(near) : undefined;
}

interface Term {
  match: Match;
  books: number;
}

/** Walks the rarest word's books, nearest first, and keeps those that have the other words too. */
async function idsWithAll(db: Db, terms: Term[]): Promise<string[]> {
  const [rarest, ...others] = terms.toSorted((a, b) => a.books - b.books);
  if (!rarest?.books) return [];
  const alsoHas = others.map(
    ({ match }) => sql`and exists (
      select 1 from search_words as other
      where other.book_id = found.book_id and ${match(sql`other.word`)})`,
  );
  const { rows } = await sql<{ book_id: string }>`
    select book_id from search_words as found
    where ${rarest.match(sql`found.word`)} ${sql.join(alsoHas, sql` `)}
    order by word, distance limit ${CANDIDATES}`.execute(db);
  return [...new Set(rows.map((row) => row.book_id))];
}

/** Each word may be unfinished. If that finds nothing, one word at a time may have a typo. */
export async function searchBooks(db: Db, query: string): Promise<Book[]> {
  const termOf = async (match: Match): Promise<Term> => ({
    match,
    books: await bookCount(db, match),
  });
  const words = queryWords(query);
  const terms: Term[] = [];
  for (const word of words) {
    const asTyped = await termOf(startsWith(word));
    const corrected = asTyped.books === 0 && (await withTypo(db, word));
    terms.push(corrected ? await termOf(corrected) : asTyped);
  }

  let ids = await idsWithAll(db, terms);
  for (const [index, word] of words.entries()) {
    const corrected = ids.length === 0 && (await withTypo(db, word));
    if (corrected)
      ids = await idsWithAll(db, terms.with(index, await termOf(corrected)));
  }
  return rankBooks(await findBooks(db, ids), query);
}
