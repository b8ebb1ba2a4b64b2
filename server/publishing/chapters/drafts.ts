import { type Block, chapterLength } from "../../../protocol/chapter.ts";
import { readTerms } from "../../catalogue/terms.ts";
import { authorize } from "../../core/actor.ts";
import type { Db } from "../../core/db/schema.ts";
import { OperatorError } from "../../core/errors.ts";
import type { Services } from "../../core/services.ts";
import { checkChapterLength } from "../../manuscripts/limits.ts";
import type { Staff } from "../../readers/staff/sessions.ts";
import { requireBookRow } from "../books/change-book.ts";
import { type ChapterRef, keepVersion, newestVersion } from "./versions.ts";

/** While one person writes on, a version is kept this often. */
const VERSION_EVERY_MS = 10 * 60_000;

export interface Writing extends ChapterRef {
  title: string;
  blocks: Block[];
}

export interface Edit extends Writing {
  /** Chosen by the editor's device, which so knows its own save even if the reply is lost. */
  version: string;
  /** The draft's versions that this text grew from. */
  madeOn: string[];
  /** That of the published chapter, as the editor saw it. */
  revision: string;
  /** The editor has seen the draft that this replaces, which is kept as a version. */
  overrules?: boolean;
}

/** Both are undefined for a new chapter. */
export async function findTexts(db: Db, { bookId, chapterId }: ChapterRef) {
  const chapter = await db
    .selectFrom("chapters")
    .innerJoin("chapter_texts", "chapter_id", "id")
    .selectAll("chapters")
    .select("blocks")
    .where("id", "=", chapterId)
    .executeTakeFirst();
  const draft = await db
    .selectFrom("drafts")
    .selectAll()
    .where("chapter_id", "=", chapterId)
    .executeTakeFirst();
  if ([chapter, draft].some((row) => row && row.book_id !== bookId))
    throw new OperatorError("not-found", "This book has no such chapter.");
  return { chapter, draft };
}

export async function openChapter(
  { db }: Services,
  staff: Staff,
  ref: ChapterRef,
) {
  authorize(staff, ref.bookId);
  const book = await requireBookRow(db, ref.bookId);
  const { chapter, draft } = await findTexts(db, ref);
  const { title = "", blocks = "[]" } = draft ?? chapter ?? {};
  return {
    title,
    blocks: JSON.parse(blocks) as Block[],
    version: draft?.version,
    revision: chapter?.revision ?? "",
    placement: chapter?.placement,
    publishAt: draft?.publish_at ?? undefined,
    writer: draft?.email,
    /** An import has changed the chapter since this draft was saved. */
    isBehind: !!draft && draft.base_revision !== (chapter?.revision ?? ""),
    book: {
      title: book.title,
      language: book.language,
      status: book.status,
      hasSchedule: !!(await readTerms(db, book.id)).schedule,
    },
  };
}

/** Holds the book's row, so that two saves take turns. Run it in a transaction. */
export async function saveDraft(
  services: Services,
  staff: Staff,
  edit: Edit,
): Promise<void> {
  const { db, now } = services;
  const { bookId, chapterId, title, version } = edit;
  authorize(staff, bookId);
  checkChapterLength(chapterLength(edit.blocks), "The chapter");
  await requireBookRow(db, bookId);
  await services
    .locking(db.selectFrom("books").select("id").where("id", "=", bookId))
    .execute();
  const { chapter, draft } = await findTexts(db, edit);
  const revision = chapter?.revision ?? "";
  if (
    revision !== edit.revision ||
    (draft && ![version, ...edit.madeOn].includes(draft.version))
  )
    throw new OperatorError(
      "conflict",
      "Someone else has changed this chapter.",
      { reason: "stale" },
    );

  if (chapter && draft?.base_revision !== revision)
    await keepVersion(services, {
      ...chapter,
      chapter_id: chapterId,
      email: "",
      was_published: 1,
      saved_at: now() - 1,
    });
  const blocks = JSON.stringify(edit.blocks);
  const keptAt = (await newestVersion(services, edit))?.saved_at ?? 0;
  if (
    draft &&
    (edit.overrules ||
      draft.email !== staff.email ||
      blocks.length < draft.blocks.length / 2 ||
      draft.saved_at - keptAt > VERSION_EVERY_MS)
  )
    await keepVersion(services, { ...draft, was_published: 0 });
  const fields = {
    title,
    blocks,
    version,
    base_revision: revision,
    email: staff.email,
    saved_at: now(),
  };
  await db
    .insertInto("drafts")
    .values({ chapter_id: chapterId, book_id: bookId, ...fields })
    .onConflict((conflict) => conflict.column("chapter_id").doUpdateSet(fields))
    .execute();
}

/** Keeps a text that its writer is about to give up for another. */
export async function setTextAside(
  services: Services,
  staff: Staff,
  { bookId, chapterId, title, blocks }: Writing,
): Promise<void> {
  authorize(staff, bookId);
  await requireBookRow(services.db, bookId);
  await keepVersion(services, {
    book_id: bookId,
    chapter_id: chapterId,
    title,
    blocks: JSON.stringify(blocks),
    email: staff.email,
    was_published: 0,
    saved_at: services.now(),
  });
}

/** Its text stays among the chapter's versions. */
export async function discardDraft(
  services: Services,
  staff: Staff,
  ref: ChapterRef,
): Promise<void> {
  authorize(staff, ref.bookId);
  const { draft } = await findTexts(services.db, ref);
  if (!draft) return;
  await keepVersion(services, { ...draft, was_published: 0 });
  await services.db
    .deleteFrom("drafts")
    .where("chapter_id", "=", ref.chapterId)
    .execute();
}
