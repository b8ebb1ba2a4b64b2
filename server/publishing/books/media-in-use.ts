import { type Block, imageFiles } from "../../../protocol/chapter.ts";
import { COVER_WIDTHS } from "../../../protocol/content-urls.ts";
import { everyFile } from "../../../protocol/recording.ts";
import { recordingOf } from "../../catalogue/chapters.ts";
import type { Db } from "../../core/db/schema.ts";
import { piecesOf } from "../recordings/pieces.ts";
import { coverFile } from "./covers.ts";

const PAGE_ROWS = 200;

/** The media files of one book or, with none named, of all. */
export async function mediaInUse(
  db: Db,
  bookId?: string,
): Promise<Set<string>> {
  const names = new Set<string>();
  const add = (files: string[]) => files.forEach((name) => names.add(name));
  const books = await db
    .selectFrom("books")
    .select("cover")
    .where("cover", "!=", "")
    .$if(!!bookId, (query) => query.where("id", "=", bookId!))
    .execute();
  for (const { cover } of books)
    add(COVER_WIDTHS.map((width) => coverFile(cover, width)));

  for (let after: string | undefined = ""; after !== undefined;) {
    const page: { id: string; recording: string | null; blocks: string }[] =
      await db
        .selectFrom("chapters")
        .innerJoin("chapter_texts", "chapter_id", "id")
        .select(["id", "recording", "blocks"])
        .where((row) =>
          row.or([
            row("recording", "is not", null),
            row("blocks", "like", "%.webp%"),
          ]),
        )
        .$if(!!bookId, (query) => query.where("book_id", "=", bookId!))
        .where("id", ">", after)
        .orderBy("id")
        .limit(PAGE_ROWS)
        .execute();
    for (const row of page) {
      add(imageFiles(JSON.parse(row.blocks) as Block[]));
      const recording = recordingOf(row);
      if (recording) add(everyFile(recording).flatMap(piecesOf));
    }
    after = page.at(-1)?.id;
  }
  return names;
}
