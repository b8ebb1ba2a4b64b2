import { gzipSync } from "node:zlib";
import {
  type Block,
  chapterLength,
  imageFiles,
} from "../../../protocol/chapter.ts";
import { type ChapterRow, recordingOf } from "../../catalogue/chapters.ts";
import { momentOf } from "../../catalogue/schedule.ts";
import { authorize } from "../../core/actor.ts";
import { OperatorError } from "../../core/errors.ts";
import { queueJob } from "../../core/jobs/queue.ts";
import type { Services } from "../../core/services.ts";
import type { Staff } from "../../readers/staff/sessions.ts";
import { announce, type BookChange, changeBook } from "../books/change-book.ts";
import { revisionOf } from "../import/revision.ts";
import { type Edit, findTexts, saveDraft } from "./drafts.ts";
import { firstWaiting, saveOrder, storyOf } from "./story-order.ts";
import { type ChapterRef, keepVersion } from "./versions.ts";

/** "queue" is the book's schedule, or for a chapter that waits there, its place in it. */
export type When = "now" | "queue" | { day: string; minute: number };

const tidy = (title: string) => title.replace(/[\s\p{Cc}]+/gu, " ").trim();

function checkWhole(title: string, blocks: Block[]): void {
  if (!tidy(title))
    throw new OperatorError("invalid", "title is needed.", {
      field: "title",
      reason: "required",
    });
  if (chapterLength(blocks) === 0 && imageFiles(blocks).length === 0)
    throw new OperatorError("invalid", "text is needed.", {
      field: "text",
      reason: "required",
    });
}

async function downloadBytes({ media }: Services, json: string) {
  let bytes = gzipSync(json, { level: 1 }).length;
  for (const file of imageFiles(JSON.parse(json) as Block[]))
    bytes += (await media.get(file))?.length ?? 0;
  return bytes;
}

async function place(
  change: BookChange,
  row: ChapterRow,
  was: ChapterRow["placement"] | undefined,
): Promise<void> {
  const story = (await storyOf(change)).filter(({ id }) => id !== row.id);
  const isOut = row.placement === "story";
  const index = isOut ? firstWaiting(story) : story.length;
  if (was === row.placement) return;
  await change.db
    .updateTable("chapters")
    .set({ placement: row.placement })
    .where("id", "=", row.id)
    .execute();
  await saveOrder(change, story.toSpliced(index, 0, row));
  if (isOut) await announce(change, index + 1, 1);
}

/** Makes the draft the chapter's text. Purchases, places and comments stay, since its id does. */
async function bringOut(
  change: BookChange,
  ref: ChapterRef,
  when: "now" | "queue",
): Promise<void> {
  const { services, db, book, terms } = change;
  const { chapter, draft } = await findTexts(db, ref);
  if (!draft) return;
  const was = chapter?.placement;
  const isPlaced = was === "story" || was === "front" || was === "back";
  if (when === "queue" && !isPlaced && was !== "scheduled" && !terms.schedule)
    throw new OperatorError("invalid", "This book has no schedule.", {
      reason: "no-schedule",
    });
  if (!chapter && book.kind !== "novel")
    throw new OperatorError("invalid", "An episode needs its recording.");
  const title = tidy(draft.title);
  const blocks = JSON.parse(draft.blocks) as Block[];
  checkWhole(title, blocks);
  const recording = chapter && recordingOf(chapter);
  const content = {
    title,
    revision: revisionOf({ title, blocks, recording }, draft.blocks),
    length: chapterLength(blocks),
    bytes:
      chapter && book.kind !== "novel"
        ? chapter.bytes
        : await downloadBytes(services, draft.blocks),
  };
  const { blocks: _former, ...stored } = chapter ?? {
    id: ref.chapterId,
    book_id: book.id,
    placement: "staged" as const,
    position: 0,
    part: (await storyOf(change)).at(-1)?.part ?? null,
    price: 0,
    recording: null,
    published_at: null,
    ahead: null,
    blocks: "",
  };
  const row = { ...stored, ...content };
  await db
    .insertInto("chapters")
    .values(row)
    .onConflict((conflict) => conflict.column("id").doUpdateSet(content))
    .execute();
  await db
    .insertInto("chapter_texts")
    .values({ chapter_id: row.id, blocks: draft.blocks })
    .onConflict((conflict) =>
      conflict.column("chapter_id").doUpdateSet({ blocks: draft.blocks }),
    )
    .execute();
  if (!isPlaced)
    await place(
      change,
      { ...row, placement: when === "now" ? "story" : "scheduled" },
      was,
    );
  await keepVersion(
    { ...services, db },
    { ...draft, title, was_published: 1, saved_at: services.now() },
  );
  await db.deleteFrom("drafts").where("chapter_id", "=", row.id).execute();
}

/** Run it in a transaction. */
export async function publishChapter(
  services: Services,
  staff: Staff,
  { when, ...edit }: Edit & { when: When },
): Promise<void> {
  const { db, settings } = services;
  const { bookId, chapterId } = edit;
  authorize(staff, bookId);
  checkWhole(edit.title, edit.blocks);
  await changeBook(services, bookId, async (change) => {
    const { chapter } = await findTexts(db, edit);
    // The reply to a first try was lost.
    const isRepeat =
      chapter?.title === tidy(edit.title) &&
      chapter.blocks === JSON.stringify(edit.blocks);
    const revision = isRepeat ? chapter.revision : edit.revision;
    await saveDraft(services, staff, { ...edit, revision });
    if (typeof when === "string") return bringOut(change, edit, when);

    const runAt = momentOf(when.day, when.minute, settings.timeZone);
    if (runAt <= services.now())
      throw new OperatorError("invalid", "date must be in the future.", {
        field: "date",
        reason: "past",
      });
    await setPublishTime(services, edit, runAt);
    await queueJob(change, "publish-draft", { bookId, chapterId }, { runAt });
  });
}

async function setPublishTime(
  { db }: Services,
  { bookId, chapterId }: ChapterRef,
  time: number | null,
): Promise<void> {
  await db
    .updateTable("drafts")
    .set({ publish_at: time })
    .where((row) => row.and({ book_id: bookId, chapter_id: chapterId }))
    .execute();
}

export async function cancelPublishing(
  services: Services,
  staff: Staff,
  ref: ChapterRef,
): Promise<void> {
  authorize(staff, ref.bookId);
  await setPublishTime(services, ref, null);
}

/** A job. The draft's date may have been moved or cancelled since it was queued. */
export async function publishDue(
  services: Services,
  ref: ChapterRef,
): Promise<void> {
  const isDue = async (db: Services["db"]) =>
    ((await findTexts(db, ref)).draft?.publish_at ?? Infinity) <=
    services.now();
  if (!(await isDue(services.db))) return;
  await changeBook(services, ref.bookId, async (change) => {
    if (await isDue(change.db)) await bringOut(change, ref, "now");
  });
}
