import { type Block, blockText } from "../../../protocol/chapter.ts";
import type { Recording } from "../../../protocol/recording.ts";
import { batches } from "../../core/db/batches.ts";
import type { Db } from "../../core/db/schema.ts";
import { digest } from "../../core/digest.ts";
import {
  type Manuscript,
  ManuscriptError,
  type Section,
} from "../../manuscripts/manuscript.ts";
import {
  type ChapterRow,
  chapterRows,
  recordingOf,
  wholeStory,
} from "../../catalogue/chapters.ts";
import { type Comparable, matchChapters } from "./match-chapters.ts";

export interface PlannedChapter {
  section: Section;
  /** What it was before this manuscript. */
  stored: ChapterRow | undefined;
}

export interface Plan {
  front: PlannedChapter[];
  story: PlannedChapter[];
  back: PlannedChapter[];
  /** Stored, and no longer in the manuscript. */
  missing: ChapterRow[];
}

export function isOfStory({ matter }: ChapterRow): boolean {
  return matter === "story" || matter === "scheduled";
}

function paragraphsOf(blocks: Block[]): string[] {
  return blocks.map((block) => digest(blockText(block), 12));
}

async function comparable(db: Db, rows: ChapterRow[]): Promise<Comparable[]> {
  const paragraphs = new Map<string, string[]>();
  for (const ids of batches(rows.map(({ id }) => id))) {
    const texts = await db
      .selectFrom("chapter_texts")
      .selectAll()
      .where("chapter_id", "in", ids)
      .execute();
    for (const { chapter_id, blocks } of texts)
      paragraphs.set(chapter_id, paragraphsOf(JSON.parse(blocks) as Block[]));
  }
  return rows.map((row) => ({
    ...row,
    paragraphs: paragraphs.get(row.id) ?? [],
  }));
}

/** An episode has no text to be known by, so its file stands in for it. */
function byRecording(title: string, recording?: Recording): Comparable {
  return { title, paragraphs: recording ? [recording.normal.name] : [] };
}

async function planSections(
  db: Db,
  rows: ChapterRow[],
  sections: Section[],
): Promise<PlannedChapter[]> {
  const matches = sections.some(({ recording }) => recording)
    ? matchChapters(
        rows.map((row) => byRecording(row.title, recordingOf(row))),
        sections.map(({ title, recording }) => byRecording(title, recording)),
      )
    : rows.length > 0
      ? matchChapters(
          await comparable(db, rows),
          sections.map((section) => ({
            ...section,
            paragraphs: paragraphsOf(section.blocks),
          })),
        )
      : [];
  return sections.map((section, index) => ({
    section,
    stored: rows[matches[index] ?? -1],
  }));
}

async function checkMissing(
  db: Db,
  missing: ChapterRow[],
  kept: number,
  mayRemove: boolean,
): Promise<void> {
  const named = (row: ChapterRow) => `chapter ${row.position}, "${row.title}"`;
  const [first] = missing;
  if (!first) return;
  const doubt =
    missing.length > kept
      ? " If it is the whole book, its headings or its encoding were misread: check with --dry-run --remove-missing, and give --heading or --encoding."
      : "";
  if (!mayRemove)
    throw new ManuscriptError(
      "refused",
      `This book is already in the store, and the file lacks ${missing.length} of its chapters, the first being ${named(first)}. Import the whole book, or add --remove-missing.${doubt}`,
    );
  for (const rows of batches(missing)) {
    const bought = await db
      .selectFrom("unlocks")
      .select("chapter_id")
      .where(
        "chapter_id",
        "in",
        rows.map(({ id }) => id),
      )
      .limit(1)
      .executeTakeFirst();
    const row = rows.find(({ id }) => id === bought?.chapter_id);
    if (row)
      throw new ManuscriptError(
        "refused",
        `The file lacks ${named(row)}, which readers have bought. It cannot be removed.`,
      );
  }
}

/** Purchases, places and comments hang on chapter ids, so each stored chapter is found again. */
export async function planChapters(
  db: Db,
  bookId: string,
  manuscript: Manuscript,
  removeMissing = false,
): Promise<Plan> {
  const rows = await chapterRows(db, bookId);
  const outside = (matter: "front" | "back") =>
    planSections(
      db,
      rows.filter((row) => row.matter === matter),
      manuscript[matter],
    );
  const front = await outside("front");
  const story = await planSections(db, wholeStory(rows), manuscript.chapters);
  const back = await outside("back");
  const kept = new Set(
    [...front, ...story, ...back].map(({ stored }) => stored),
  );
  const missing = rows.filter(
    (row) => row.matter !== "removed" && !kept.has(row),
  );
  await checkMissing(
    db,
    missing.filter(isOfStory),
    story.filter(({ stored }) => stored).length,
    removeMissing,
  );
  return { front, story, back, missing };
}
