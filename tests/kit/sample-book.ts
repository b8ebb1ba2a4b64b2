import { readFileSync } from "node:fs";
import type { Manuscript } from "../../server/manuscripts/manuscript.ts";
import { packageFile } from "../../server/core/package-files.ts";
import { prose } from "../../src/pager/kit/sample-chapters.ts";
import { type BookTerms, manuscript } from "./server/books.ts";

const PARAGRAPH_CHARACTERS = 400;

/** A book with a cover. Each chapter opens with "text-of-TITLE-N." and runs to several pages. */
export function sampleBook({ length = 3000, ...terms }: BookTerms): Manuscript {
  const book = manuscript(terms);
  for (const [number, { blocks }] of book.chapters.entries()) {
    for (let index = 0; index * PARAGRAPH_CHARACTERS < length; index++) {
      const text = prose(PARAGRAPH_CHARACTERS, number * 1000 + index);
      blocks.push({ type: "paragraph", text });
    }
  }
  const cover = packageFile("dist", "demo", "turn-here.webp");
  return { ...book, cover: readFileSync(cover) };
}
