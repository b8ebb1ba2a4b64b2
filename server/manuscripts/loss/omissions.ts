import type { Warning, WarningCode } from "../manuscript.ts";

/** Why text is left out, and how the import says so. */
const REASONS = {
  hidden: ["private-text", "Hidden text was left out"],
  /** The one kind that stays in the book. */
  faint: [
    "private-text",
    "Text that its colour may have hidden was kept, and readers will see it",
  ],
  comment: ["private-text", "Comments were left out"],
  deleted: ["left-out", "Text deleted in tracked changes was left out"],
  equation: ["left-out", "Equations were left out"],
  "printed-number": ["left-out", "Printed page or line numbers were left out"],
  /** Kept in another form: a heading as the title, or a note's number as its link. */
  restated: undefined,
} satisfies Record<string, [WarningCode, string] | undefined>;

export type OmissionKind = keyof typeof REASONS;

/** Text that an importer left out on purpose. */
export interface Omission {
  kind: OmissionKind;
  text: string;
}

const MOST_QUOTED = 3;
const QUOTE_LENGTH = 60;

export function quoteSome(passages: string[]): string {
  const quotes = passages.slice(0, MOST_QUOTED).map((passage) => {
    const line = passage.replace(/\s+/g, " ").trim();
    return `“${line.slice(0, QUOTE_LENGTH)}${line.length > QUOTE_LENGTH ? "…" : ""}”`;
  });
  const rest = passages.length - quotes.length;
  return quotes.join(", ") + (rest ? ` and ${rest} more` : "");
}

export function describeOmissions(omitted: Omission[]): Warning[] {
  return Object.entries(REASONS).flatMap(([kind, reason]) => {
    const passages = omitted
      .filter((one) => one.kind === kind && one.text.trim())
      .map(({ text }) => text);
    if (!reason || passages.length === 0) return [];
    return {
      code: reason[0],
      message: `${reason[1]}: ${quoteSome(passages)}.`,
    };
  });
}
