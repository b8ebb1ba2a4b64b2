import { readFileSync, realpathSync, statSync } from "node:fs";
import { join, sep } from "node:path";

interface FilesBeside {
  names: string[];
  has(name: string): boolean;
  read(name: string): Uint8Array | undefined;
}

/** The files of at most `maxBytes` that a file in `folder` may link to. No link leads out of it. */
export function filesBeside(folder: string, maxBytes: number): FilesBeside {
  function find(name: string): string | undefined {
    try {
      const path = realpathSync(join(folder, name));
      const found = statSync(path);
      const inside = path.startsWith(realpathSync(folder) + sep);
      return inside && found.isFile() && found.size <= maxBytes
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
