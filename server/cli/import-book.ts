import { blockText } from "../../protocol/chapter.ts";
import { DEFAULT_PRICE } from "../../protocol/prices.ts";
import { readTerms } from "../catalogue/terms.ts";
import type { Services } from "../core/services.ts";
import { counted } from "../core/words.ts";
import { ManuscriptError, type Section } from "../manuscripts/manuscript.ts";
import { requireBookRow } from "../publishing/books/change-book.ts";
import { findLookalike } from "../publishing/import/lookalike.ts";
import {
  type Plan,
  isOfStory,
  planChapters,
} from "../publishing/import/plan-chapters.ts";
import type { Read } from "../publishing/import/read-again.ts";
import {
  revisionOf,
  type SaveOptions,
  findStoredId,
  bookIdOf,
  saveBook,
} from "../publishing/import/save-book.ts";
import { priceInWords, standingOf } from "./books.ts";
import { asFlags, withAdvice } from "./manuscript-advice.ts";

const EXCERPT_LENGTH = 80;

function excerpt({ blocks }: Section): string {
  const opening = blocks
    .slice(0, EXCERPT_LENGTH)
    .map((block) => blockText(block).slice(0, EXCERPT_LENGTH * 4));
  return [...opening.join(" ").replace(/\s+/g, " ").trim()]
    .slice(0, EXCERPT_LENGTH)
    .join("");
}

function changesIn({ story, missing }: Plan) {
  return {
    added: story.filter(({ stored }) => !stored).length,
    corrected: story.filter(
      ({ section, stored }) =>
        stored && stored.revision !== revisionOf(section),
    ).length,
    removed: missing.filter(isOfStory).length,
  };
}

/** Returns its report as data and in sentences. */
export async function importBook(
  services: Services,
  { manuscript: found, guessed, hints, remembered }: Read,
  options: SaveOptions,
  dryRun?: boolean,
) {
  const { db } = services;
  const {
    title = found.title,
    author = found.author,
    language = found.language,
  } = options;
  const warnings = found.warnings
    .filter(({ code }) => !options.author || code !== "no-author")
    .map(withAdvice);
  const manuscript = { ...found, title, author, language };
  const storedId = options.bookId ?? (await findStoredId(db, manuscript));
  const id = storedId ?? bookIdOf(manuscript);
  const stored = storedId ? await requireBookRow(db, id) : undefined;
  if (stored && options.draft && stored.status !== "draft")
    throw new ManuscriptError(
      "refused",
      "Readers have seen this book, so it cannot be a draft. To hold its new chapters back, use --schedule.",
    );
  const { kind = "novel" } = manuscript;
  const isAnotherBook =
    stored && stored.title !== title && stored.author !== author;
  // A mistyped id would put one book's text under another's purchases.
  if (options.bookId && !options.title && isAnotherBook)
    throw new ManuscriptError(
      "refused",
      `That book is "${stored.title}" by ${stored.author}, and this is "${title}" by ${author}. If they are one book, add --title.`,
    );
  if (stored && stored.kind !== kind)
    throw new ManuscriptError(
      "refused",
      `That book is of the kind "${stored.kind}", and this is "${kind}".`,
    );
  const changes = storedId
    ? changesIn(await planChapters(db, id, manuscript, options.removeMissing))
    : undefined;
  const twin = !stored && (await findLookalike(db, manuscript));
  if (twin)
    warnings.push(
      `This makes a second book beside "${twin.title}" by ${twin.author}. If they are one, ${dryRun ? "" : `run "dogear delete ${id}" and `}import it with --book ${twin.id}.`,
    );
  if (!dryRun)
    await saveBook(services, manuscript, { ...options, hints, bookId: id });

  const terms = await readTerms(db, id);
  if (dryRun && !storedId) terms.price = DEFAULT_PRICE[kind];
  const standing = dryRun
    ? undefined
    : await standingOf(services, { book: await requireBookRow(db, id), terms });
  const chapters = manuscript.chapters.map((section, index) => ({
    number: index + 1,
    title: section.title,
    excerpt: excerpt(section),
  }));
  const [done, planned] = storedId
    ? ["Updated", "Would update"]
    : ["Imported", "Would import"];
  const matter = (name: string, sections: Section[]) =>
    sections.length > 0
      ? [`${name}: ${sections.map((section) => section.title).join("; ")}`]
      : [];
  const encoding = guessed.join(", ") || undefined;
  const notes = [
    ...(remembered ? [`Read with ${asFlags(remembered)}, as last time.`] : []),
    ...(encoding
      ? [
          `Read as ${encoding}, which is a guess. If letters look wrong, give --encoding.`,
        ]
      : []),
    ...(changes
      ? [
          `${changes.added} new, ${changes.corrected} corrected, ${changes.removed} removed.`,
        ]
      : []),
    ...(standing?.notes ?? [
      ...matter("Front matter", manuscript.front),
      ...chapters.map(
        (chapter) =>
          `${chapter.number}. ${chapter.title}${kind === "novel" ? `: ${chapter.excerpt}` : ""}`,
      ),
      ...matter("Back matter", manuscript.back),
    ]),
    ...warnings.map((warning) => `Warning: ${warning}`),
  ];
  return {
    report: {
      id,
      kind,
      title,
      author,
      language,
      chapters,
      warnings,
      guessedEncoding: encoding,
      changes,
      preview: standing?.facts.preview,
    },
    lines: [
      `${dryRun ? planned : done} "${title}" by ${author}: ${counted(chapters.length, kind === "drama" ? "episode" : "chapter")}, ${priceInWords(chapters.length, { ...terms, ...options })}.`,
      ...notes.map((note) => `  ${note}`),
    ],
  };
}
