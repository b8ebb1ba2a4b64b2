import type { Omission } from "./loss/omissions.ts";
import type { Manuscript } from "./manuscript.ts";

/** What is needed to show that no word of a file was lost. */
export interface Provenance {
  /** The file's words, taken from it without the importer's help. */
  sourceText: string;
  omitted: Omission[];
}

export interface Conversion extends Manuscript, Provenance {
  /** It is Dogear's own export, so nothing about it needs guessing. */
  isExport?: boolean;
}
