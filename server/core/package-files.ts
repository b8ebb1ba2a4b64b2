import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

/** Found by climbing, since this file runs from `server/` in development and from `dist/` once built. */
function packageRoot(folder = dirname(fileURLToPath(import.meta.url))): string {
  const isRoot =
    existsSync(join(folder, "package.json")) || dirname(folder) === folder;
  return isRoot ? folder : packageRoot(dirname(folder));
}

export function packageFile(...path: string[]): string {
  return join(packageRoot(), ...path);
}
