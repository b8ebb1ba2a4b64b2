import { readFileSync, realpathSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import type { Archive } from "./archive.ts";
import { MAX_TEXT_BYTES } from "./limits.ts";

/** The files that a manuscript may link to. No link leads out of its folder. */
export function filesBeside(folder: string): Archive {
  function find(name: string): string | undefined {
    try {
      const path = realpathSync(join(folder, name));
      const found = statSync(path);
      const inside = path.startsWith(realpathSync(folder) + sep);
      return inside && found.isFile() && found.size <= MAX_TEXT_BYTES
        ? path
        : undefined;
    } catch {
      return undefined;
    }
  }
  return {
    names: [],
    has: (name) => find(name) !== undefined,
    read(name) {
      const path = find(name);
      return path ? readFileSync(path) : undefined;
    },
  };
}
