import { blockText } from "../../../protocol/chapter.ts";
import { DEFAULT_PRICE } from "../../../protocol/prices.ts";
import type { Schedule } from "../../catalogue/schedule.ts";
import { readTerms } from "../../catalogue/terms.ts";
import { type Actor, authorize } from "../../core/actor.ts";
import type { Tables } from "../../core/db/schema.ts";
import { OperatorError } from "../../core/errors.ts";
import type { Services } from "../../core/services.ts";
import type {
  Section,
  Manuscript,
  Warning,
} from "../../manuscripts/manuscript.ts";
import { UNKNOWN_AUTHOR } from "../../manuscripts/titles.ts";
import { requireBookRow } from "../books/change-book.ts";
import type { Edits } from "../books/edits.ts";
import { standingOf } from "../books/manage.ts";
import { findLookalike } from "./lookalike.ts";
import { type Plan, type PlannedChapter, isOfStory } from "./plan-chapters.ts";
import type { Read } from "./read-again.ts";
import { revisionOf } from "./revision.ts";
import {
  type SaveOptions,
  findStoredId,
  bookIdOf,
  planFor,
  saveBook,
} from "./save-book.ts";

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
  const isCorrected = ({ section, stored }: PlannedChapter) =>
    section && stored && stored.revision !== revisionOf(section);
  return {
    added: story.filter(({ stored }) => !stored || !isOfStory(stored)).length,
    corrected: story.filter(isCorrected).length,
    removed: missing.filter(isOfStory).length,
  };
}

export interface ImportInput {
  read: Read;
  edits: Edits;
  bookId?: string;
  /** Makes a book with this id, whatever stored book shares its names. */
  newId?: string;
  /** The file is this one chapter of the book. */
  chapter?: number;
  draft?: boolean;
  schedule?: Schedule;
  removeMissing?: number;
  dryRun?: boolean;
}

function checkFit(
  stored: Tables["books"],
  { title, author, kind = "novel" }: Manuscript,
  { bookId, draft, edits }: ImportInput,
  isOneChapter: boolean,
): void {
  if (draft && stored.status !== "draft")
    throw new OperatorError(
      "conflict",
      "Readers have seen this book, so it cannot be a draft.",
      { reason: "already-seen" },
    );
  // A mistyped id would put one book's text under another's purchases. A lone chapter names no book.
  const namesAnother =
    stored.title !== title &&
    stored.author !== author &&
    !(isOneChapter && author === UNKNOWN_AUTHOR);
  if (bookId && !edits.title && namesAnother)
    throw new OperatorError(
      "conflict",
      `That book is "${stored.title}" by ${stored.author}, and this is "${title}" by ${author}.`,
      { reason: "another-book" },
    );
  if (stored.kind !== kind)
    throw new OperatorError(
      "conflict",
      `That book is of the kind "${stored.kind}", and this is "${kind}".`,
    );
}

function oneChapterOf(
  manuscript: Manuscript,
  stored: Tables["books"] | undefined,
  { bookId, chapter, removeMissing }: ImportInput,
): SaveOptions["oneChapter"] {
  const isSingle = !!bookId && manuscript.chapters.length === 1;
  if (chapter !== undefined && !isSingle)
    throw new OperatorError(
      "invalid",
      "chapter is for a file of one chapter, and a book that is named.",
      { field: "chapter" },
    );
  const isPart =
    isSingle && removeMissing === undefined && (stored?.chapter_count ?? 0) > 1;
  return chapter !== undefined || isPart ? { number: chapter } : undefined;
}

export async function importBook(
  services: Services,
  actor: Actor,
  input: ImportInput,
) {
  const { db } = services;
  const { read, edits, draft, schedule, removeMissing, dryRun } = input;
  const {
    title = read.manuscript.title,
    author = read.manuscript.author,
    language = read.manuscript.language,
  } = edits;
  const manuscript = { ...read.manuscript, title, author, language };
  const storedId =
    input.bookId ??
    (input.newId ? undefined : await findStoredId(db, manuscript));
  authorize(actor, storedId);
  const id = storedId ?? input.newId ?? bookIdOf(manuscript);
  const { kind = "novel" } = manuscript;
  const stored = storedId ? await requireBookRow(db, id) : undefined;
  const oneChapter = oneChapterOf(manuscript, stored, input);
  if (stored) checkFit(stored, manuscript, input, !!oneChapter);

  const options = {
    ...edits,
    bookId: id,
    draft,
    schedule,
    removeMissing,
    oneChapter,
    hints: read.hints,
  };
  // A dry run is how one learns the count.
  const plan =
    stored &&
    (await planFor(
      db,
      id,
      manuscript,
      options,
      dryRun && removeMissing !== undefined ? "any" : removeMissing,
    ));
  const lookalike = stored ? undefined : await findLookalike(db, manuscript);
  if (!dryRun) await saveBook(services, manuscript, options);

  const terms = await readTerms(db, id);
  const firstNumber =
    oneChapter && plan ? plan.story.findIndex(({ section }) => section) + 1 : 1;
  const isMoot = ({ code }: Warning) =>
    (code === "no-author" && !!(edits.author ?? stored)) ||
    (!!oneChapter && ["one-chapter", "numbering"].includes(code));
  const named = oneChapter && stored ? stored : manuscript;
  return {
    id,
    kind,
    title: named.title,
    author: stored && author === UNKNOWN_AUTHOR ? stored.author : named.author,
    language: named.language,
    chapters: manuscript.chapters.map((section, index) => ({
      number: firstNumber + index,
      title: section.title,
      excerpt: excerpt(section),
    })),
    warnings: manuscript.warnings.filter((warning) => !isMoot(warning)),
    changes: plan && changesIn(plan),
    /** A stored book of which this new one may be another draft. */
    lookalike,
    pricing: {
      free: edits.free ?? terms.free,
      price: edits.price ?? (stored ? terms.price : DEFAULT_PRICE[kind]),
    },
    standing: dryRun
      ? undefined
      : await standingOf(services, {
          book: await requireBookRow(db, id),
          terms,
        }),
  };
}

export type Imported = Awaited<ReturnType<typeof importBook>>;
