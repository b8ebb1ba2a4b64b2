import type { Chapter } from "../../../protocol/chapter.ts";
import { chapterImageUrl } from "../../data/chapters/read.ts";
import { device } from "../../platform/device.ts";

/** In a file of its own, so that Dexie stays out of the first script. */
export function storedImageUrl(
  chapter: Chapter,
  file: string,
): Promise<string> {
  return chapterImageUrl(device, chapter, file);
}
