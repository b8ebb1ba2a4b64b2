import type { Block } from "../../../protocol/chapter.ts";
import { randomHex } from "../../../protocol/ids.ts";
import { type Actor, authorize } from "../../core/actor.ts";
import type { Tables } from "../../core/db/schema.ts";
import { OperatorError } from "../../core/errors.ts";
import type { Services } from "../../core/services.ts";

const VERSIONS_KEPT = 100;

export interface ChapterRef {
  bookId: string;
  chapterId: string;
}

type Version = Omit<Tables["chapter_versions"], "id">;

function versionsOf({ db }: Services, { bookId, chapterId }: ChapterRef) {
  return db
    .selectFrom("chapter_versions")
    .where((row) => row.and({ book_id: bookId, chapter_id: chapterId }))
    .orderBy("saved_at", "desc");
}

export function newestVersion(services: Services, chapter: ChapterRef) {
  return versionsOf(services, chapter)
    .select("saved_at")
    .limit(1)
    .executeTakeFirst();
}

/** A text that is kept already is not kept again. */
export async function keepVersion(
  services: Services,
  version: Version,
): Promise<void> {
  const { db } = services;
  const { book_id, chapter_id, title, blocks, email, was_published, saved_at } =
    version;
  const chapter = { bookId: book_id, chapterId: chapter_id };
  const versions = versionsOf(services, chapter).select("id");
  const same = await versions
    .where((row) => row.and({ title, blocks }))
    .where("was_published", ">=", was_published)
    .executeTakeFirst();
  if (same) return;
  // Two versions of one instant would be listed in either order.
  const newest = await newestVersion(services, chapter);
  await db
    .insertInto("chapter_versions")
    .values({
      ...{ book_id, chapter_id, title, blocks, email, was_published },
      saved_at: Math.max(saved_at, (newest?.saved_at ?? 0) + 1),
      id: `v${randomHex(services.random, 8)}`,
    })
    .execute();
  const oldest = versions.limit(VERSIONS_KEPT).offset(VERSIONS_KEPT);
  await db.deleteFrom("chapter_versions").where("id", "in", oldest).execute();
}

export async function listVersions(
  services: Services,
  actor: Actor,
  chapter: ChapterRef,
) {
  authorize(actor, chapter.bookId);
  return versionsOf(services, chapter)
    .select(["id", "email", "was_published as wasPublished"])
    .select("saved_at as time")
    .execute();
}

export async function readVersion(
  services: Services,
  actor: Actor,
  { id, ...chapter }: ChapterRef & { id: string },
) {
  authorize(actor, chapter.bookId);
  const row = await versionsOf(services, chapter)
    .select(["title", "blocks"])
    .where("id", "=", id)
    .executeTakeFirst();
  if (!row) throw new OperatorError("not-found", "There is no such version.");
  return { title: row.title, blocks: JSON.parse(row.blocks) as Block[] };
}
