import type { Mark } from "../../../protocol/chapter.ts";

const UNDERSCORED = /(?<![\p{L}\d_])_([^_\s](?:[^_]*[^_\s])?)_(?![\p{L}\d_])/gu;

/** Turns the typist's `_emphasis_` into marks. */
export function withEmphasis(typed: string): { text: string; marks?: Mark[] } {
  const marks: Mark[] = [];
  const text = typed.replace(UNDERSCORED, (_, words: string, at: number) => {
    const start = at - marks.length * 2;
    marks.push(["em", start, start + words.length]);
    return words;
  });
  return marks.length ? { text, marks } : { text };
}
