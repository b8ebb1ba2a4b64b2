import { randomHex } from "../../../protocol/ids.ts";
import { readTerms } from "../../catalogue/terms.ts";
import { authorize } from "../../core/actor.ts";
import { OperatorError } from "../../core/errors.ts";
import type { Services } from "../../core/services.ts";
import { giveBook } from "../../readers/staff/members.ts";
import type { Staff } from "../../readers/staff/sessions.ts";
import { saveBook } from "../import/save-book.ts";
import { changeBook, requireBookRow } from "./change-book.ts";
import { readEdits, type TypedEdits } from "./edits.ts";
import { changeBookStatus, editBook, standingOf } from "./manage.ts";

type Typed = Omit<TypedEdits, "cover">;

/** A book's money follows its author's name, so an author may not write under another's. */
export async function checkPenName(
  { db }: Services,
  staff: Staff,
  name: string,
): Promise<void> {
  if (!staff.books) return;
  const record = await db
    .selectFrom("authors")
    .select("id")
    .where("name", "=", name)
    .executeTakeFirst();
  if (!record || record.id === staff.authorId) return;
  const books = await db
    .selectFrom("books")
    .select("id")
    .where("author_id", "=", record.id)
    .execute();
  const holder = await db
    .selectFrom("staff")
    .select("id")
    .where("author_id", "=", record.id)
    .executeTakeFirst();
  const isOwn = books.some(({ id }) => staff.books?.includes(id));
  if (!isOwn && (books.length > 0 || holder))
    throw new OperatorError(
      "conflict",
      "author is the name of another author in this store.",
      { field: "author", reason: "name-taken" },
    );
}

export async function checkEdits(
  services: Services,
  staff: Staff,
  typed: Typed,
) {
  const edits = await readEdits(services, typed);
  if (edits.author) await checkPenName(services, staff, edits.author);
  return edits;
}

/** A draft with no chapters. Run it in a transaction. */
export async function createBook(
  services: Services,
  staff: Staff,
  typed: Typed & Record<"title" | "author" | "language", string>,
): Promise<{ bookId: string }> {
  const edits = await checkEdits(services, staff, typed);
  const { title = "", author = "", language = "" } = edits;
  const bookId = await saveBook(
    services,
    {
      ...{ title, author, language, synopsis: "" },
      ...{ front: [], chapters: [], back: [], images: new Map(), warnings: [] },
    },
    { ...edits, bookId: `b${randomHex(services.random, 6)}`, draft: true },
  );
  if (staff.books) await giveBook(services.db, staff.id, bookId);
  return { bookId };
}

/** `was` holds what the form showed in each changed field. Run it in a transaction. */
export async function editDetails(
  services: Services,
  staff: Staff,
  { bookId, edits, was }: { bookId: string; edits: Typed; was?: Typed },
): Promise<void> {
  authorize(staff, bookId);
  const { db } = services;
  await checkEdits(services, staff, edits);
  // Holds the catalogue, so that nothing changes between the check and the edit.
  await changeBook(services, bookId, () => {});
  const now: Record<string, unknown> = await standingOf(services, {
    book: await requireBookRow(db, bookId),
    terms: await readTerms(db, bookId),
  });
  const text = (value: unknown) => String((value as string | undefined) ?? "");
  for (const [field, shown] of Object.entries(was ?? {}))
    if (
      ![shown, edits[field as keyof Typed]].map(text).includes(text(now[field]))
    )
      throw new OperatorError(
        "conflict",
        `${field} has become "${text(now[field]).slice(0, 60)}" meanwhile.`,
        { field, reason: "stale-field" },
      );
  await editBook(services, staff, { ...edits, bookId });
}

export async function putOnOrOffSale(
  services: Services,
  staff: Staff,
  input: { bookId: string; status: "published" | "unpublished" },
): Promise<void> {
  authorize(staff, input.bookId);
  const book = await requireBookRow(services.db, input.bookId);
  if (input.status === "published" && book.chapter_count === 0)
    throw new OperatorError("conflict", `"${book.title}" has no chapter yet.`, {
      reason: "no-chapters",
    });
  await changeBookStatus(services, staff, input);
}
