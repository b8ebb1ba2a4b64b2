import { parseSchedule, wallClock } from "../catalogue/schedule.ts";
import { OPERATOR } from "../core/actor.ts";
import { wholeNumber } from "../core/amounts.ts";
import { OperatorError } from "../core/errors.ts";
import type { Services } from "../core/services.ts";
import { counted } from "../core/words.ts";
import { setShare } from "../operations/statements/authors.ts";
import { deleteBook } from "../publishing/books/delete-book.ts";
import { listCatalogue } from "../publishing/books/listing.ts";
import {
  type Standing,
  editBook,
  changeBookStatus,
  sharePreview,
  scheduleBook,
} from "../publishing/books/manage.ts";
import {
  describeOffers,
  OFFER_FIELDS,
  type TypedOffers,
} from "../publishing/books/offers.ts";
import type { Status } from "../publishing/books/status.ts";
import { offersInWords } from "./offers.ts";
import { type EditFlags, typedEditsIn } from "./read-cover.ts";
import { say, sayJson, sayTable, withServices } from "./terminal.ts";

interface Output {
  json?: boolean;
}

export function notesOn(
  { settings: { timeZone } }: Services,
  standing: Standing,
): string[] {
  const { id, status, schedule, scheduled, nextRelease, preview, previewEnds } =
    standing;
  const clock = (time: string) =>
    `${wallClock(Date.parse(time), timeZone)}, ${timeZone}`;
  return [
    status === "published" && `Its page is /bookInfo/${id}`,
    status === "unpublished" &&
      "It is off sale. Readers keep what they bought.",
    status === "draft" && `It is a draft until: dogear publish ${id}`,
    schedule &&
      `Schedule: ${schedule}, with ${counted(scheduled, "chapter")} waiting.`,
    nextRelease && `Next release: ${clock(nextRelease)}.`,
    preview && `Private preview: ${preview}`,
    previewEnds && `That link works until ${clock(previewEnds)}.`,
  ].filter((note) => typeof note === "string");
}

export function priceInWords(
  chapters: number,
  { free, price }: { free: number; price: number },
): string {
  return price > 0 && chapters > free
    ? `${free} free, then ${counted(price, "coin")} each`
    : "all free";
}

function printStanding(
  { json }: Output,
  work: (services: Services) => Promise<Standing>,
): Promise<void> {
  return withServices(async (services) => {
    const standing = await work(services);
    const offers = await describeOffers(services, OPERATOR, {
      bookId: standing.id,
    });
    if (json) return sayJson({ ...standing, offers });
    const { title, author, chapters, scheduled } = standing;
    say(
      `"${title}" by ${author}: ${counted(chapters, "chapter")}, ${priceInWords(chapters + scheduled, standing)}.`,
    );
    for (const note of [
      ...notesOn(services, standing),
      ...offersInWords(services, offers),
    ])
      say(`  ${note}`);
  });
}

export function printCatalogue({ json }: Output): Promise<void> {
  return withServices(async (services) => {
    const listings = await listCatalogue(services, OPERATOR);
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

export async function editDetails(
  bookId: string,
  options: EditFlags &
    TypedOffers &
    Output & { undoRemoval?: boolean; share?: string },
): Promise<void> {
  const typed = {
    ...(await typedEditsIn(options)),
    ...Object.fromEntries(OFFER_FIELDS.map((field) => [field, options[field]])),
    undoRemoval: options.undoRemoval,
  };
  const share = options.share && wholeNumber("share", options.share, 0, 100);
  if ([share, ...Object.values(typed)].every((value) => value === undefined))
    throw new OperatorError(
      "invalid",
      "Say what to change, such as --title or --price.",
    );
  return printStanding(options, async (services) => {
    const standing = await editBook(services, OPERATOR, { bookId, ...typed });
    if (share !== undefined)
      await setShare(services, OPERATOR, { bookId, share });
    return standing;
  });
}

export function changeStatus(
  bookId: string,
  status: Status,
  output: Output,
): Promise<void> {
  return printStanding(output, (services) =>
    changeBookStatus(services, OPERATOR, { bookId, status }),
  );
}

export function removeBook(bookId: string, { json }: Output): Promise<void> {
  return withServices(async (services) => {
    const { id, title, author } = await deleteBook(services, OPERATOR, {
      bookId,
    });
    if (json) sayJson({ id, title, author });
    else say(`Deleted "${title}" by ${author}.`);
  });
}

export function previewBook(
  bookId: string,
  { end, ...output }: Output & { end?: boolean },
): Promise<void> {
  return printStanding(output, (services) =>
    sharePreview(services, OPERATOR, { bookId, end }),
  );
}

export function changeSchedule(
  bookId: string,
  phrase: string | undefined,
  options: Output & { release?: number; off?: boolean },
): Promise<void> {
  if (phrase && options.off)
    throw new OperatorError("invalid", "Give a schedule or --off, not both.");
  const schedule = options.off
    ? "off"
    : phrase
      ? parseSchedule(phrase)
      : undefined;
  return printStanding(options, (services) =>
    scheduleBook(services, OPERATOR, {
      bookId,
      schedule,
      releaseNow: options.release,
    }),
  );
}
