import { parseTerms, type Terms } from "../../catalogue/terms.ts";
import { type Actor, mayActOn } from "../../core/actor.ts";
import type { Tables } from "../../core/db/schema.ts";
import type { Services } from "../../core/services.ts";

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
    paused: book.paused === 1,
    age: book.age,
    warnings: (JSON.parse(book.warnings) as string[]).join(", "),
    status: book.status,
    chapters: book.chapter_count,
    synopsis: book.synopsis,
  };
}

export type Listing = ReturnType<typeof listingOf>;

/** Drafts and unpublished books too. */
export async function listCatalogue(
  { db }: Services,
  actor: Actor,
): Promise<Listing[]> {
  const rows = await db
    .selectFrom("books")
    .leftJoin("book_terms", "book_id", "id")
    .selectAll("books")
    .select("terms")
    .orderBy("title")
    .orderBy("id")
    .execute();
  return rows
    .filter(({ id }) => mayActOn(actor, id))
    .map((row) => listingOf(row, parseTerms(row.terms)));
}
