import { chapterRows } from "../catalogue/chapters.ts";
import {
  describeSchedule,
  parseSchedule,
  wallClock,
} from "../catalogue/schedule.ts";
import { OperatorError } from "../core/errors.ts";
import type { Services } from "../core/services.ts";
import { counted } from "../core/words.ts";
import { previewPath } from "../http/content/preview.ts";
import {
  type BookChange,
  changeBook,
} from "../publishing/books/change-book.ts";
import { deleteBook } from "../publishing/books/delete-book.ts";
import {
  applyEdits,
  type Field,
  readEdits,
} from "../publishing/books/edits.ts";
import { allListings, listingOf } from "../publishing/books/listing.ts";
import { holdBack, release, setSchedule } from "../publishing/books/release.ts";
import { openPreview, setStatus } from "../publishing/books/status.ts";
import { say, sayJson, sayTable, withServices } from "./terminal.ts";

interface Output {
  json?: boolean;
}

/** How a book stands, as data and in sentences. */
export async function standingOf(
  { db, settings }: Services,
  { book, terms }: Pick<BookChange, "book" | "terms">,
) {
  const { schedule, nextReleaseAt, previewToken } = terms;
  const rows = await chapterRows(db, book.id);
  const facts = {
    ...listingOf(book, terms),
    scheduled: rows.filter(({ matter }) => matter === "scheduled").length,
    schedule: schedule && describeSchedule(schedule),
    nextRelease: nextReleaseAt && new Date(nextReleaseAt).toISOString(),
    preview:
      previewToken && settings.publicUrl + previewPath(book.id, previewToken),
  };
  const notes = [
    book.status === "published" && `Its page is /bookInfo/${book.id}`,
    book.status === "unpublished" &&
      "It is off sale. Readers keep what they bought.",
    book.status === "draft" && `It is a draft until: dogear publish ${book.id}`,
    schedule &&
      `Schedule: ${facts.schedule}, with ${counted(facts.scheduled, "chapter")} waiting.`,
    nextReleaseAt &&
      `Next release: ${wallClock(nextReleaseAt, settings.timeZone)}, ${settings.timeZone}.`,
    facts.preview && `Private preview: ${facts.preview}`,
  ].filter((note) => typeof note === "string");
  return { facts, notes };
}

export function priceInWords(
  chapters: number,
  { free, price }: { free: number; price: number },
): string {
  return price > 0 && chapters > free
    ? `${free} free, then ${counted(price, "coin")} each`
    : "all free";
}

async function alter(
  services: Services,
  bookId: string,
  { json }: Output,
  work: (change: BookChange) => Promise<void> | void,
): Promise<void> {
  const { facts, notes } = await standingOf(
    services,
    await changeBook(services, bookId, work),
  );
  if (json) return sayJson(facts);
  const { title, author, chapters, scheduled } = facts;
  say(
    `"${title}" by ${author}: ${counted(chapters, "chapter")}, ${priceInWords(chapters + scheduled, facts)}.`,
  );
  for (const note of notes) say(`  ${note}`);
}

export function listCatalogue({ json }: Output): Promise<void> {
  return withServices(async ({ db }) => {
    const listings = await allListings(db);
    if (json) return sayJson(listings);
    const columns = [
      "id",
      "status",
      "chapters",
      "free",
      "price",
      "title",
      "author",
    ] as const;
    sayTable([
      [...columns],
      ...listings.map((listing) => columns.map((column) => listing[column])),
    ]);
  });
}

export function editBook(
  bookId: string,
  options: Partial<Record<Field, string>> & Output,
): Promise<void> {
  return withServices(async (services) => {
    const edits = await readEdits(services, options);
    if (Object.keys(edits).length === 0)
      throw new OperatorError(
        "invalid",
        "Say what to change, such as --title or --price.",
      );
    await alter(services, bookId, options, (change) =>
      applyEdits(change, edits),
    );
  });
}

export function changeStatus(
  bookId: string,
  status: string,
  output: Output,
): Promise<void> {
  return withServices((services) =>
    alter(services, bookId, output, (change) => setStatus(change, status)),
  );
}

export function removeBook(bookId: string, { json }: Output): Promise<void> {
  return withServices(async (services) => {
    const { id, title, author } = await deleteBook(services, bookId);
    if (json) sayJson({ id, title, author });
    else say(`Deleted "${title}" by ${author}.`);
  });
}

export function previewBook(
  bookId: string,
  options: Output & { end?: boolean },
): Promise<void> {
  return withServices((services) =>
    alter(services, bookId, options, (change) => {
      if (options.end) change.terms.previewToken = undefined;
      else openPreview(change);
    }),
  );
}

export function scheduleBook(
  bookId: string,
  phrase: string | undefined,
  options: Output & { release?: number; off?: boolean },
): Promise<void> {
  if (phrase && options.off)
    throw new OperatorError("invalid", "Give a schedule or --off, not both.");
  const schedule = phrase && parseSchedule(phrase);
  return withServices((services) =>
    alter(services, bookId, options, async (change) => {
      if (schedule) setSchedule(change, schedule);
      if (options.off) setSchedule(change, undefined);
      if (options.off || options.release)
        await release(change, options.off ? undefined : options.release);
      else if (schedule && change.book.status === "draft")
        await holdBack(change);
    }),
  );
}
