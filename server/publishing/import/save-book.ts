import { gzipSync } from "node:zlib";
import { chapterLength, imageFiles } from "../../../protocol/chapter.ts";
import { randomHex } from "../../../protocol/ids.ts";
import { DEFAULT_PRICE } from "../../../protocol/prices.ts";
import { batches } from "../../core/db/batches.ts";
import type { Db } from "../../core/db/schema.ts";
import { digest } from "../../core/digest.ts";
import { parseHeading } from "../../manuscripts/heading.ts";
import type { Manuscript, Section } from "../../manuscripts/manuscript.ts";
import { isMatterTitle } from "../../manuscripts/titles.ts";
import type { Services } from "../../core/services.ts";
import {
  announce,
  type BookChange,
  changeCatalogue,
} from "../books/change-book.ts";
import type { ChapterRow } from "../../catalogue/chapters.ts";
import { saveCover } from "../books/covers.ts";
import { applyEdits, type Edits } from "../books/edits.ts";
import {
  type Plan,
  planChapters,
  type PlannedChapter,
} from "./plan-chapters.ts";
import { holdBack, setSchedule } from "../books/release.ts";
import type { Schedule } from "../../catalogue/schedule.ts";
import { openPreview } from "../books/status.ts";
import type { Details, SavedHints } from "../../catalogue/terms.ts";

export interface SaveOptions extends Edits {
  bookId?: string;
  /** For a new book. */
  draft?: boolean;
  schedule?: Schedule;
  removeMissing?: boolean;
  hints?: SavedHints;
}

type Identity = Pick<Manuscript, "title" | "author" | "language" | "kind">;

/** The same book always gets the same id, so importing it again updates it. */
export function bookIdOf({ title, author, language, kind }: Identity): string {
  const names = [title, author, language, ...(kind ? [kind] : [])];
  return `b${digest(JSON.stringify(names), 11)}`;
}

/** A book answers to the names that it was imported with, and to those that it has now. */
export async function findStoredId(
  db: Db,
  identity: Identity,
): Promise<string | undefined> {
  const { title, author, language, kind = "novel" } = identity;
  const id = bookIdOf(identity);
  const rows = await db
    .selectFrom("books")
    .select("id")
    .where((row) =>
      row.or([row("id", "=", id), row.and({ author, title, language, kind })]),
    )
    .execute();
  return (rows.find((row) => row.id === id) ?? rows[0])?.id;
}

export function revisionOf(
  { title, blocks, recording }: Section,
  json = JSON.stringify(blocks),
): string {
  return digest(title + json + (recording ? JSON.stringify(recording) : ""), 8);
}

async function writeChapters(
  { services, db, book }: BookChange,
  { images }: Manuscript,
  planned: PlannedChapter[],
  matterAt: (index: number) => ChapterRow["matter"],
): Promise<void> {
  let waiting = 0;
  const changed = planned.flatMap(({ section, stored }, index) => {
    const matter = matterAt(index);
    if (matter === "scheduled") waiting++;
    const blocks = JSON.stringify(section.blocks);
    const place = {
      matter,
      position: index + 1 - (matter === "story" ? waiting : 0),
      part: section.part ?? null,
      revision: revisionOf(section, blocks),
    };
    const isSame = Object.entries(place).every(
      ([column, value]) => stored?.[column as keyof ChapterRow] === value,
    );
    return isSame ? [] : { section, stored, place, blocks };
  });
  for (const batch of batches(changed)) {
    const rows = batch.map(({ section, stored, place, blocks }) => ({
      ...place,
      id: stored?.id ?? `c${randomHex(services.random, 7)}`,
      book_id: book.id,
      title: section.title,
      price: stored?.price ?? 0,
      length: chapterLength(section.blocks),
      recording: section.recording
        ? JSON.stringify(section.recording)
        : (stored?.recording ?? null),
      bytes:
        section.recording?.normal.bytes ??
        imageFiles(section.blocks).reduce(
          (sum, file) => sum + (images.get(file)?.length ?? 0),
          // It only sizes a download, so the quickest level will do.
          gzipSync(blocks, { level: 1 }).length,
        ),
    }));
    await db
      .insertInto("chapters")
      .values(rows)
      .onConflict((conflict) =>
        conflict.column("id").doUpdateSet(({ ref }) => ({
          matter: ref("excluded.matter"),
          position: ref("excluded.position"),
          title: ref("excluded.title"),
          part: ref("excluded.part"),
          revision: ref("excluded.revision"),
          length: ref("excluded.length"),
          bytes: ref("excluded.bytes"),
          recording: ref("excluded.recording"),
        })),
      )
      .execute();
    await db
      .insertInto("chapter_texts")
      .values(
        batch.map(({ blocks }, i) => ({ chapter_id: rows[i]!.id, blocks })),
      )
      .onConflict((conflict) =>
        conflict
          .column("chapter_id")
          .doUpdateSet(({ ref }) => ({ blocks: ref("excluded.blocks") })),
      )
      .execute();
  }
}

/** Where a serial grows: after the last chapter that is out, but before an epilogue or a side story that follows it. */
function growingEdge(story: PlannedChapter[]): number {
  const out = story.flatMap(({ section, stored }, index) =>
    stored?.matter === "story" ? { index, title: section.title } : [],
  );
  const isNumbered = ({ title }: { title: string }) =>
    !!parseHeading(title)?.number;
  const isNamed = ({ title }: { title: string }) =>
    !parseHeading(title) && !isMatterTitle(title);
  const hasNumbers = out.filter(isNumbered).length * 2 >= out.length;
  const last = out.findLast(
    (chapter) => isNumbered(chapter) || (!hasNumbers && isNamed(chapter)),
  );
  return ((last ?? out[0])?.index ?? -1) + 1;
}

async function applyPlan(
  change: BookChange,
  manuscript: Manuscript,
  plan: Plan,
): Promise<void> {
  const { db, book, terms } = change;
  const edge = growingEdge(plan.story);
  const isFresh = edge === 0 || book.status === "draft";
  const isToCome = plan.story.map(({ stored }, index) =>
    stored ? stored.matter === "scheduled" : index >= edge,
  );
  const waits = (index: number) =>
    terms.schedule && !isFresh && isToCome[index];
  await writeChapters(change, manuscript, plan.front, () => "front");
  await writeChapters(change, manuscript, plan.story, (index) =>
    waits(index) ? "scheduled" : "story",
  );
  await writeChapters(change, manuscript, plan.back, () => "back");
  // The rows stay, since loans, places and comments may name them.
  for (const ids of batches(plan.missing.map(({ id }) => id)))
    await db
      .updateTable("chapters")
      .set({ matter: "removed" })
      .where("id", "in", ids)
      .execute();

  if (terms.schedule && isFresh) await holdBack(change);
  if (!terms.schedule && !isFresh && isToCome.includes(true))
    await announce(
      change,
      isToCome.indexOf(true) + 1,
      isToCome.filter(Boolean).length,
    );
}

/** Adds or updates a book in one transaction, and returns its id. */
export async function saveBook(
  services: Services,
  manuscript: Manuscript,
  { bookId, draft, schedule, removeMissing, hints, ...edits }: SaveOptions,
): Promise<string> {
  // Media goes first: a file that no row names is harmless, and a row with no file is not.
  for (const [file, bytes] of manuscript.images)
    await services.media.put(file, bytes);
  const details: Details = {
    title: manuscript.title,
    author: manuscript.author,
    category: manuscript.category ?? "fiction",
    synopsis: manuscript.synopsis,
    language: manuscript.language,
    cover: manuscript.cover
      ? await saveCover(services.media, manuscript.cover)
      : "",
    tags: JSON.stringify(manuscript.tags ?? []),
  };

  return changeCatalogue(services, async (catalogue) => {
    const { db } = catalogue;
    const id =
      bookId ?? (await findStoredId(db, manuscript)) ?? bookIdOf(manuscript);
    await db
      .insertInto("books")
      .values({
        ...details,
        id,
        kind: manuscript.kind ?? "novel",
        status: draft ? "draft" : "published",
        created_at: services.now(),
        updated_at: 0,
        finished: 0,
        readers: 0,
        chapter_count: 0,
        free_count: 0,
        length: 0,
        revision: "",
        catalogue_version: 0,
      })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    await catalogue.changeBook(id, async (change) => {
      const { book, terms } = change;
      // A new book has no revision yet.
      if (!book.revision) terms.price = DEFAULT_PRICE[book.kind];
      const plan = await planChapters(db, id, manuscript, removeMissing);
      const edited = terms.edited.map((field) => [field, book[field]]);
      Object.assign(book, details, Object.fromEntries(edited));
      applyEdits(change, { finished: manuscript.finished, ...edits });
      if (schedule) setSchedule(change, schedule);
      if (hints)
        terms.reading = hints.heading || hints.encoding ? hints : undefined;
      if (draft) openPreview(change);
      await applyPlan(change, manuscript, plan);
    });
    return id;
  });
}
