import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import type { Archive } from "./archive.ts";
import { filesBeside } from "./files-beside.ts";
import {
  MAX_ENTRIES,
  MAX_FOLDER_DEPTH,
  MAX_UNPACKED_BYTES,
  megabytes,
} from "./limits.ts";
import { ManuscriptError } from "./manuscript.ts";

/** What operating systems and editors leave behind. */
export const LITTER = /(^|\/)(\.|~\$|__MACOSX|Thumbs\.db$|desktop\.ini$)/i;

/** A folder's files, under the same limits and interface as a zip's. */
export async function openFolder(folder: string): Promise<Archive> {
  const names: string[] = [];
  let bytes = 0;
  async function walk(path: string[]): Promise<void> {
    if (path.length > MAX_FOLDER_DEPTH) {
      throw new ManuscriptError(
        `Folders nest deeper than the limit of ${MAX_FOLDER_DEPTH}, at ${path.join("/")}.`,
      );
    }
    for (const name of await readdir(join(folder, ...path))) {
      if (LITTER.test(name)) continue;
      const found = await stat(join(folder, ...path, name));
      if (found.isDirectory()) await walk([...path, name]);
      else names.push([...path, name].join("/"));
      bytes += found.size;
      if (names.length > MAX_ENTRIES || bytes > MAX_UNPACKED_BYTES) {
        throw new ManuscriptError(
          `The folder is past the limit of ${MAX_ENTRIES} files or ${megabytes(MAX_UNPACKED_BYTES)}.`,
        );
      }
    }
  }
  await walk([]);
  return { ...filesBeside(folder), names };
}
