import type { Db, Tables } from "../../core/db/schema.ts";
import { parseTerms, type Terms } from "../../catalogue/terms.ts";

/** A book as its operator sees it, in the order of the spreadsheet's columns. */
export function listingOf(book: Tables["books"], terms: Terms) {
  return {
    id: book.id,
    title: book.title,
    author: book.author,
    category: book.category,
    language: book.language,
    tags: (JSON.parse(book.tags) as string[]).join(", "),
    free: terms.free,
    price: terms.price,
    finished: terms.finished,
    status: book.status,
    chapters: book.chapter_count,
    synopsis: book.synopsis,
  };
}

export type Listing = ReturnType<typeof listingOf>;

/** Drafts and unpublished books too. */
export async function allListings(db: Db): Promise<Listing[]> {
  const rows = await db
    .selectFrom("books")
    .leftJoin("book_terms", "book_id", "id")
    .selectAll("books")
    .select("terms")
    .orderBy("title")
    .orderBy("id")
    .execute();
  return rows.map((row) => listingOf(row, parseTerms(row.terms)));
}
