import { copyFile, cp, mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { readManuscript } from "../manuscripts/read-manuscript.ts";
import { mobyDick } from "./moby-dick.ts";
import { CATALOGUE_FILE, type StoredBook } from "./read-catalogue.ts";

/** Each has `stories/SLUG.txt` and `covers/SLUG.webp`. The flagship comes first. */
const SERIALS = [
  "white-to-move",
  "the-crown-against-the-river",
  "eleven-grams",
  "turn-here",
  "one-over",
  "ice-for-calcutta",
  "propiska-dlya-domovogo",
  "poslednyaya-chast",
  "she-dao-ren",
  "yue-bei-mian-guan",
  "roubaram-sao-jose",
  "aviso-para-o-purus",
];

const source = (path: string) => fileURLToPath(new URL(path, import.meta.url));

/** Runs at build time, from the source tree: it needs a dev dependency. */
export async function writeDemoCatalogue(folder: string): Promise<void> {
  const books = [...(await Promise.all(SERIALS.map(readSerial))), mobyDick()];
  await mkdir(folder, { recursive: true });
  for (const { slug } of books) {
    await copyFile(source(`covers/${slug}.webp`), join(folder, `${slug}.webp`));
  }
  await cp(source("shows/files"), join(folder, "shows"), { recursive: true });
  await writeFile(join(folder, CATALOGUE_FILE), JSON.stringify(books));
}

async function readSerial(slug: string): Promise<StoredBook> {
  const { title, author, language, synopsis, category, chapters, warnings } =
    await readManuscript({
      name: `${slug}.txt`,
      bytes: await readFile(source(`stories/${slug}.txt`)),
    });
  const details = { title, author, language, synopsis, category };
  // All that precedes chapter 1 is the lines that gave these details.
  return { slug, ...details, front: [], chapters, back: [], warnings };
}
