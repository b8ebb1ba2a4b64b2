import { openUpload } from "../../server/manuscripts/open-upload.ts";
import type { Hints, Manuscript } from "../../server/manuscripts/manuscript.ts";
import { readManuscript } from "../../server/manuscripts/read-manuscript.ts";

/** Reads a file or a folder as `dogear import` does. */
export async function readPath(
  path: string,
  hints?: Hints,
): Promise<Manuscript> {
  return readManuscript(await openUpload(path), hints);
}

export function messagesOf({ warnings }: Manuscript): string[] {
  return warnings.map(({ message }) => message);
}
