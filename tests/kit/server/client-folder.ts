import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import {
  PAGE_PARTS_FILE,
  type PageParts,
} from "../../../protocol/page-parts.ts";

/** The least that the server takes for a built client. */
export async function clientFolderWith(shell: string): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), "dogear-client-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  const parts: PageParts = {
    css: "",
    classes: {},
    words: {},
    routes: ["/BookShelf", "/mine"],
  };
  await mkdir(join(folder, "assets"));
  await writeFile(join(folder, "index.html"), shell);
  await writeFile(join(folder, PAGE_PARTS_FILE), JSON.stringify(parts));
  return folder;
}
