import { digest } from "../../core/digest.ts";
import type { Section } from "../../manuscripts/manuscript.ts";

export function revisionOf(
  { title, blocks, recording }: Section,
  json = JSON.stringify(blocks),
): string {
  return digest(title + json + (recording ? JSON.stringify(recording) : ""), 8);
}
