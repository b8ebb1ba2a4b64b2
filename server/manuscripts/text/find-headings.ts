import { isDivider, parseHeading } from "../heading.ts";
import { headingLines } from "../heading-pattern.ts";
import { endsSentence, isSceneBreak, type Layout } from "./layout.ts";
import { bestSeries, type Candidate, withMisnumbered } from "./series.ts";

export interface Headings {
  chapters: Candidate[];
  dividers: Candidate[];
}

const FEWEST_UNDER_ANY_WORD = 3;
const MAX_BARE_NAME = 70;
const MAX_LIST_LINE = 80;
/** "VII" above the name "D. Gloria" is not a list that goes from 7 to 500. */
const MAX_LIST_STEP = 3;

/** Chooses, from every line that could be a heading, the series that shapes the whole text. */
export function findHeadings(lines: string[], layout: Layout): Headings {
  const known = findKnownHeadings(lines, layout);
  const numbered = ({ chapters }: Headings) =>
    chapters.filter(({ kind }) => kind !== "unnumbered");
  if (numbered(known).length >= 2) return known;

  // "Day 1" or "Kapitel IV": any one word will do, if its series divides the text.
  const words = lines.map(wordBeforeNumber);
  const counts = new Map<string, number>();
  for (const word of words)
    if (word) counts.set(word, (counts.get(word) ?? 0) + 1);
  const [commonest] = [...counts].sort((a, b) => b[1] - a[1])[0] ?? [];
  if (!commonest) return known;
  const renamed = lines.map((line, i) =>
    words[i] === commonest ? line.replace(/\p{L}+/u, "Chapter") : line,
  );
  const guessed = findKnownHeadings(renamed, layout);
  const series = numbered(guessed);
  const isSteady =
    series.length >= FEWEST_UNDER_ANY_WORD && series[0]?.number === 1;
  return isSteady && spansText(series, lines) ? guessed : known;
}

function wordBeforeNumber(line: string): string | undefined {
  if (line.length > MAX_LIST_LINE) return undefined;
  const [, word, rest = ""] = /^\P{L}*(\p{Lu}\p{L}+) (.+)/u.exec(line) ?? [];
  return word && parseHeading(`Chapter ${rest}`) && word.toLowerCase();
}

function findKnownHeadings(lines: string[], layout: Layout): Headings {
  const candidates = withoutLists(candidatesIn(lines, layout), lines);
  const styles = new Map<string, Candidate[]>();
  for (const candidate of candidates) {
    const sameStyle = styles.get(candidate.style) ?? [];
    styles.set(candidate.style, sameStyle);
    sameStyle.push(candidate);
  }
  const seriesOf = (style: string) => {
    const sameStyle = styles.get(style) ?? [];
    return withMisnumbered(bestSeries(sameStyle), sameStyle);
  };
  const numerals = ["roman", "arabic", "words", "chinese"]
    .map(seriesOf)
    .filter((series) => spansText(series, lines))
    .sort((a, b) => restarts(a) - restarts(b) || b.length - a.length);
  const labelled = seriesOf("chapter");
  const main =
    [
      labelled,
      seriesOf("section"),
      ...numerals,
      ...["letter", "part", "book", "volume"].map(seriesOf),
    ].find((series) => series.length >= 2) ?? labelled;

  const firstLine = main[0]?.line ?? 0;
  const letters = seriesOf("letter").filter(({ line }) => line < firstLine);
  const unnumbered = styles.get("unnumbered") ?? [];
  const inMain = new Set(main);
  return {
    chapters: [...main, ...letters, ...unnumbered].sort(
      (a, b) => a.line - b.line,
    ),
    dividers: main.length
      ? candidates.filter((c) => isDivider(c) && !inMain.has(c))
      : [],
  };
}

/** The operator's pattern overrules the shape of the text. */
export function matchHeadings(lines: string[], pattern: RegExp): Headings {
  const chapters = headingLines(pattern, lines).map((line, index) => ({
    kind: "chapter" as const,
    style: "chapter",
    number: index + 1,
    name: "",
    line,
  }));
  return { chapters, dividers: [] };
}

function candidatesIn(lines: string[], layout: Layout): Candidate[] {
  const candidates: Candidate[] = [];
  lines.forEach((text, line) => {
    const heading = text ? parseHeading(text) : undefined;
    if (!heading) return;
    const above = lines[line - 1] ?? "";
    const setApart = !above || isSceneBreak(above) || parseHeading(above);
    if (layout.wrapWidth && layout.spaced && !setApart) {
      const named = heading.kind === "chapter" && endsSentence(above);
      if (!named && !text.includes("第")) return;
    }
    const isSpeech = /^\s*[—–-]\s*\p{L}.*\p{Ll}/u.test(text);
    const isProse = heading.name.length > MAX_BARE_NAME || isSpeech;
    if (heading.kind !== "bare" || !isProse) {
      candidates.push({ ...heading, line });
    }
  });
  return candidates;
}

/** Drops tables of contents and numbered lists: rising runs with no story between them. */
function withoutLists(candidates: Candidate[], lines: string[]): Candidate[] {
  const key = ({ style, number }: Candidate) => `${style} ${number}`;
  const uses = new Map<string, number>();
  for (const c of candidates) uses.set(key(c), (uses.get(key(c)) ?? 0) + 1);
  const recurs = (c: Candidate) => (uses.get(key(c)) ?? 0) > 1;

  const adjoins = (a: Candidate, b: Candidate) => {
    if (b.line - a.line > 8) return false;
    const between = lines.slice(a.line + 1, b.line).filter(Boolean);
    const [text = ""] = between;
    const isName = text.length < MAX_LIST_LINE && !endsSentence(text);
    return !text || (between.length === 1 && isName && recurs(a));
  };

  const runs: Candidate[][] = [];
  for (const candidate of candidates) {
    const run = runs.at(-1);
    if (run && adjoins(run.at(-1)!, candidate)) run.push(candidate);
    else runs.push([candidate]);
  }
  return runs.flatMap((run) => {
    const entries = run.filter((c) => !isDivider(c) && c.kind !== "unnumbered");
    const rises = entries.filter((c, i) => {
      const previous = entries[i - 1];
      const step = previous?.style === c.style ? c.number - previous.number : 0;
      return step > 0 && step <= MAX_LIST_STEP;
    });
    const isList =
      rises.length >= 2 || rises.some((c) => c.kind === "bare" || recurs(c));
    return isList ? storyOpening(run, key) : run;
  });
}

/** The story's own first headings may follow its contents at once. They repeat the list's start. */
function storyOpening(
  run: Candidate[],
  key: (candidate: Candidate) => string,
): Candidate[] {
  const last = run.at(-1)!;
  const same = (a: Candidate, b: Candidate) =>
    key(a) === key(b) && (a.number > 0 || a.name === b.name);
  const opens =
    last.kind === "unnumbered" ? same(run[0]!, last) : last.number === 1;
  if (!opens) return [];
  return run.slice(run.findLastIndex((c) => c !== last && !isDivider(c)) + 1);
}

/** Bare numerals are weak evidence, so they must divide most of the text. */
function spansText(series: Candidate[], lines: string[]): boolean {
  const [first, last] = [series[0], series.at(-1)];
  if (!first || !last || first === last) return false;
  const size = (from: number, to?: number) =>
    lines.slice(from, to).reduce((sum, line) => sum + line.length, 0);
  const mean = size(first.line, last.line) / (series.length - 1);
  return mean * series.length > size(0) * 0.4;
}

/** Of two numeral series, the one that restarts less is the outer one. */
function restarts(series: Candidate[]): number {
  const count = series.filter(({ number }) => number === 1).length;
  return Math.round((count / series.length) * 100) * Math.sign(count - 1);
}
