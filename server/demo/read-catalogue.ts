import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Manuscript } from "../manuscripts/manuscript.ts";

export const CATALOGUE_FILE = "catalogue.json";

/** A demo book as JSON holds it. Its cover lies beside the JSON, as `SLUG.webp`. */
export interface StoredBook extends Omit<Manuscript, "cover" | "images"> {
  slug: string;
}

/** Reads what `writeDemoCatalogue` wrote, in the order the books should be shown. */
export async function readDemoCatalogue(folder: string): Promise<Manuscript[]> {
  const json = await readFile(join(folder, CATALOGUE_FILE), "utf8");
  const books = JSON.parse(json) as StoredBook[];
  return Promise.all(
    books.map(async ({ slug, ...book }) => ({
      ...book,
      cover: await readFile(join(folder, `${slug}.webp`)),
      images: new Map(),
    })),
  );
}
