import { blockText } from "../../protocol/chapter.ts";
import {
  COUNTED_CHAPTERS,
  type ParagraphCount,
} from "../../protocol/comment-calls.ts";
import { PARAGRAPH_LIMIT } from "../../protocol/community.ts";
import { readChapters } from "../catalogue/chapters.ts";
import type { Db, Tables } from "../core/db/schema.ts";

/** Comments on a paragraph, which follow it through edits. Its words never leave the server. */

/** A paragraph that has kept less than this of its runs of three letters is another one. */
const LEAST_LIKENESS = 0.6;

function runsOf(text: string): Set<string> {
  const letters = text.slice(0, PARAGRAPH_LIMIT).toLowerCase();
  return new Set(
    Array.from({ length: Math.max(1, letters.length - 2) }, (_, at) =>
      letters.slice(at, at + 3),
    ),
  );
}

type Anchor = Pick<Tables["comments"], "block" | "paragraph" | "revision">;

/** Finds paragraphs again in a chapter as it now stands. */
export async function paragraphFinder(
  db: Db,
  chapterId: string,
): Promise<(block: number, words?: string) => Anchor> {
  const [chapter] = await readChapters(db, [chapterId]);
  const texts =
    chapter?.blocks.map((block) =>
      blockText(block).slice(0, PARAGRAPH_LIMIT),
    ) ?? [];
  const revision = chapter?.revision ?? null;
  let runs: Set<string>[] | undefined;
  return (block, words = texts[block] ?? "") => {
    if (texts[block] === words) return { block, paragraph: words, revision };
    const wanted = [...runsOf(words)];
    let best = { block: null as number | null, score: LEAST_LIKENESS };
    for (const [index, other] of (runs ??= texts.map(runsOf)).entries()) {
      const shared = wanted.filter((run) => other.has(run)).length;
      // Between paragraphs that are alike, the nearer one.
      const score =
        (2 * shared) / (wanted.length + other.size) -
        Math.abs(index - block) * 1e-6;
      if (score > best.score) best = { block: index, score };
    }
    return {
      block: best.block,
      paragraph: texts[best.block ?? -1] ?? null,
      revision,
    };
  };
}

/** Moves the comments of a chapter that has been edited. One whose paragraph has gone stays with the chapter. */
export async function followEdits(db: Db, chapterId: string): Promise<void> {
  const stale = await db
    .selectFrom("comments")
    .innerJoin("chapters", "chapters.id", "chapter_id")
    .select(["block", "paragraph", "comments.revision"])
    .distinct()
    .where("chapter_id", "=", chapterId)
    .where("block", "is not", null)
    .whereRef("comments.revision", "!=", "chapters.revision")
    .execute();
  if (stale.length === 0) return;
  const find = await paragraphFinder(db, chapterId);
  for (const { block, paragraph, revision } of stale)
    await db
      .updateTable("comments")
      .set(find(block ?? 0, paragraph ?? ""))
      .where((row) => row.and({ chapter_id: chapterId, block, revision }))
      .execute();
}

export async function paragraphCounts(
  db: Db,
  bookId: string,
  from: number,
): Promise<ParagraphCount[]> {
  const chapters = db
    .selectFrom("chapters")
    .select("id")
    .where((row) => row.and({ book_id: bookId, placement: "story" }))
    .where("position", ">=", from)
    .where(
      "position",
      "<=",
      Math.min(2 ** 31 - 1, from + COUNTED_CHAPTERS - 1),
    );
  for (const { id } of await chapters.execute()) await followEdits(db, id);
  return db
    .selectFrom("comments")
    .select(({ fn }) => [
      "chapter_id as chapterId",
      "revision",
      "block",
      fn.countAll<number>().as("count"),
    ])
    .where("chapter_id", "in", chapters)
    .where("block", "is not", null)
    .where("text", "!=", "")
    .groupBy(["chapter_id", "revision", "block"])
    .$castTo<ParagraphCount>()
    .execute();
}
