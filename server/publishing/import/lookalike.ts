import { shortenings } from "../../catalogue/search/index-book.ts";
import type { Db, Tables } from "../../core/db/schema.ts";
import type { Manuscript } from "../../manuscripts/manuscript.ts";
import { lettersOf, UNKNOWN_AUTHOR } from "../../manuscripts/titles.ts";
import { revisionOf } from "./revision.ts";

type Named = Pick<Tables["books"], "id" | "title" | "author">;

const SHORTEST_TO_COMPARE = 4;
const CHAPTERS_TO_COMPARE = 3;

/** Case, accents, punctuation and a leading article aside. */
function keyOf(name: string): string {
  return lettersOf(name.replace(/^(the|an?|os?|as) /i, "").normalize("NFD"));
}

/** One has words added at an end, as "Tides (final)" has, or they are a typo apart. */
function isNear(a: string, b: string): boolean {
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  if (short.length < SHORTEST_TO_COMPARE) return false;
  if (long.startsWith(short) || long.endsWith(short)) return true;
  if (long.length - short.length > 1) return false;
  const shortened = shortenings(long);
  return shortenings(short).some((word) => shortened.includes(word));
}

/** A stored book of which a manuscript that answers to none may be another draft. */
export async function findLookalike(
  db: Db,
  manuscript: Manuscript,
): Promise<Named | undefined> {
  const books = await db
    .selectFrom("books")
    .select(["id", "title", "author"])
    .where("chapter_count", ">", 0)
    .where("kind", "=", manuscript.kind ?? "novel")
    .execute();
  const [title, author] = [keyOf(manuscript.title), keyOf(manuscript.author)];
  const maySharePen = (book: Named) =>
    [book.author, manuscript.author].includes(UNKNOWN_AUTHOR) ||
    keyOf(book.author) === author ||
    isNear(keyOf(book.author), author);
  const byName = books.find((book) => {
    const other = keyOf(book.title);
    return other === title || (isNear(other, title) && maySharePen(book));
  });
  if (byName) return byName;

  const revisions = manuscript.chapters
    .slice(0, CHAPTERS_TO_COMPARE)
    .map((section) => revisionOf(section));
  return db
    .selectFrom("books")
    .innerJoin("chapters", "book_id", "books.id")
    .select(["books.id", "books.title", "author"])
    .where("author", "=", manuscript.author)
    .where("placement", "=", "story")
    .where("position", "<=", CHAPTERS_TO_COMPARE)
    .where("chapters.revision", "in", revisions)
    .limit(1)
    .executeTakeFirst();
}
