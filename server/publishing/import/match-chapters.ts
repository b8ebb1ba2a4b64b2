import { parseHeading } from "../../manuscripts/heading.ts";
import { lettersOf } from "../../manuscripts/titles.ts";

export interface Comparable {
  title: string;
  part?: string | null;
  /** A digest of each paragraph. */
  paragraphs: string[];
}

/** The share of its telling paragraphs that a chapter must keep to be known by its text. */
const SAME_TEXT = 0.5;

/** Paragraphs that only one chapter has, with that chapter's index. */
function telling(chapters: Comparable[]): Map<string, number> {
  const owners = new Map<string, number>();
  const shared = new Set<string>();
  chapters.forEach(({ paragraphs }, index) => {
    for (const paragraph of paragraphs) {
      if ((owners.get(paragraph) ?? index) !== index) shared.add(paragraph);
      owners.set(paragraph, index);
    }
  });
  for (const paragraph of shared) owners.delete(paragraph);
  return owners;
}

/** Pairs of a stored and a new index, those that share most text first. */
function pairsByText(
  stored: Comparable[],
  next: Comparable[],
): [number, number][] {
  const [before, after] = [telling(stored), telling(next)];
  const pairs = stored.flatMap(({ paragraphs }, from) => {
    const own = paragraphs.filter((paragraph) => before.has(paragraph));
    const votes = new Map<number, number>();
    for (const to of own.flatMap((paragraph) => after.get(paragraph) ?? []))
      votes.set(to, (votes.get(to) ?? 0) + 1);
    return [...votes]
      .filter(([, count]) => count >= own.length * SAME_TEXT)
      .map(([to, count]) => ({ from, to, count }));
  });
  return pairs
    .sort((a, b) => b.count - a.count)
    .map(({ from, to }) => [from, to]);
}

/**
 * For each new chapter, the index of the stored one that it is, if any. Text counts before
 * titles, because adding one chapter renumbers every title after it.
 */
export function matchChapters(
  stored: Comparable[],
  next: Comparable[],
): (number | undefined)[] {
  const matches = next.map((): number | undefined => undefined);
  const taken = new Set<number>();
  function pair(from: number | undefined, to: number): void {
    if (from === undefined || taken.has(from) || matches[to] !== undefined)
      return;
    matches[to] = from;
    taken.add(from);
  }
  function pairBy(keyOf: (chapter: Comparable) => string): void {
    const waiting = new Map<string, number[]>();
    stored.forEach((chapter, from) => {
      const key = keyOf(chapter);
      if (key && !taken.has(from))
        waiting.set(key, [...(waiting.get(key) ?? []), from]);
    });
    next.forEach((chapter, to) => {
      if (matches[to] === undefined)
        pair(waiting.get(keyOf(chapter))?.shift(), to);
    });
  }

  pairBy(({ title, paragraphs }) => title + paragraphs.join());
  for (const [from, to] of pairsByText(stored, next)) pair(from, to);
  pairBy(({ title }) => lettersOf(parseHeading(title)?.name ?? ""));
  pairBy(({ title, part }) => lettersOf(`${part ?? ""} ${title}`));
  pairBy(({ title }) => lettersOf(title));

  // A chapter with a new title and a new text is known only by standing between the same two.
  if (taken.size * 2 > stored.length)
    matches.forEach((_, to) => {
      const previous = to === 0 ? -1 : matches[to - 1];
      const following =
        to === next.length - 1 ? stored.length : matches[to + 1];
      if (previous !== undefined && following === previous + 2)
        pair(previous + 1, to);
    });
  return matches;
}
