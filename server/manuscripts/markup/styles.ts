import type { MarkKind } from "../../../protocol/chapter.ts";

const DECLARATIONS: [MarkKind, RegExp][] = [
  ["em", /font-style\s*:\s*(italic|oblique)/i],
  ["strong", /font-weight\s*:\s*(bold|[6-9]00)/i],
  ["sup", /vertical-align\s*:\s*super/i],
  ["sub", /vertical-align\s*:\s*sub/i],
];

export type ClassMarks = Map<string, MarkKind[]>;

export function marksOfStyle(declarations: string): MarkKind[] {
  return DECLARATIONS.filter(([, pattern]) => pattern.test(declarations)).map(
    ([kind]) => kind,
  );
}

/** Word processors export emphasis as `<span class="c3">`, so plain class rules are read. */
export function classMarksOf(css: string): ClassMarks {
  const classes: ClassMarks = new Map();
  for (const rule of css.replace(/\/\*[^]*?(\*\/|$)/g, "").split("}")) {
    const [selectors = "", declarations = ""] = rule.split("{").slice(-2);
    const marks = marksOfStyle(declarations);
    if (marks.length === 0) continue;
    for (const selector of selectors.split(/[,;]/)) {
      const name = /^\w*\.([\w-]+)$/.exec(selector.trim())?.[1];
      if (name) classes.set(name, [...(classes.get(name) ?? []), ...marks]);
    }
  }
  return classes;
}
