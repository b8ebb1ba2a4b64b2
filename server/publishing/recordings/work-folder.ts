import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { removeWhenGone } from "../../core/remove-when-gone.ts";

/** Half a converted film is large, so the folder also goes when the command is stopped. */
export async function inWorkFolder<Result>(
  work: (folder: string) => Promise<Result>,
): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), "dogear-convert-"));
  const stopWatching = removeWhenGone(folder);
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
    stopWatching();
  }
}
