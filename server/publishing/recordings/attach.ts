import { chapterRows, wholeStory } from "../../catalogue/chapters.ts";
import { type Actor, authorize } from "../../core/actor.ts";
import type { Services } from "../../core/services.ts";
import {
  type Manuscript,
  ManuscriptError,
} from "../../manuscripts/manuscript.ts";
import { changeBook } from "../books/change-book.ts";
import { episodesAmong, readFileName } from "./folder.ts";

/** Gives a novel's chapters their own audio or video. Each file's name starts with its chapter's number. */
export async function attachRecordings(
  services: Services,
  actor: Actor,
  {
    bookId,
    fileNames,
    read,
    dryRun,
  }: {
    bookId: string;
    fileNames: string[];
    read: () => Promise<Manuscript>;
    dryRun?: boolean;
  },
): Promise<{ file: string; number: number; title: string }[]> {
  authorize(actor, bookId);
  const story = wholeStory(await chapterRows(services.db, bookId));
  const taken = new Set<string>();
  const chapters = episodesAmong(fileNames).map(({ name }) => {
    const { number } = readFileName(name);
    const chapter = story[(number ?? 0) - 1];
    if (!chapter || taken.has(chapter.id))
      throw new ManuscriptError(
        "refused",
        `${name} must start with the number of a chapter, 1 to ${story.length}, that no other file has.`,
      );
    taken.add(chapter.id);
    return { ...chapter, file: name, number: story.indexOf(chapter) + 1 };
  });
  const { chapters: sections } = await read();
  if (!dryRun)
    await changeBook(services, bookId, async ({ db }) => {
      for (const [index, { id }] of chapters.entries()) {
        const recording = sections[index]?.recording;
        if (recording)
          await db
            .updateTable("chapters")
            .set({ recording: JSON.stringify(recording) })
            .where("id", "=", id)
            .execute();
      }
    });
  return chapters.map(({ file, number, title }) => ({ file, number, title }));
}
