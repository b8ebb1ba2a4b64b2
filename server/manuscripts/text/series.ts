import type { Heading } from "../heading.ts";

export interface Candidate extends Heading {
  line: number;
}

/** How many false candidates may lie between two true headings. */
const LOOK_BACK = 60;
/** A lone year is not chapter 1805. */
const MAX_BARE_START = 1000;

/** The longest, steadiest rising run among candidates of one style. It may restart at 1. */
export function bestSeries(candidates: Candidate[]): Candidate[] {
  const links: { score: number; previous: number }[] = [];
  let best = -1;
  candidates.forEach((candidate, i) => {
    const link = { score: startScore(candidate), previous: -1 };
    for (let j = Math.max(0, i - LOOK_BACK); j < i; j++) {
      const score = links[j]!.score + stepScore(candidates[j]!, candidate);
      if (score > link.score) Object.assign(link, { score, previous: j });
    }
    links.push(link);
    if (link.score > (links[best]?.score ?? 0)) best = i;
  });
  const series: Candidate[] = [];
  for (let i = best; i >= 0; i = links[i]!.previous)
    series.push(candidates[i]!);
  return series.reverse();
}

function startScore({ kind, number }: Candidate): number {
  if (number <= 1) return 1;
  return kind === "bare" && number > MAX_BARE_START ? -Infinity : 0.5;
}

function stepScore(from: Candidate, to: Candidate): number {
  const step = to.number - from.number;
  if (step > 0 && step <= 1) return 1;
  if (to.kind === "bare") {
    if (to.number === 1 && step < 0) return -0.5;
    return step > 0 && step <= 3 ? 0.2 : -Infinity;
  }
  if (to.number === 1 && step <= 0) return 0.1;
  return step > 0 ? 0.2 : -Infinity;
}

/** Adds headings whose number is a slip: they fill a gap, or repeat a number under a new name. */
export function withMisnumbered(
  series: Candidate[],
  candidates: Candidate[],
): Candidate[] {
  let passed = 0;
  return candidates.filter((candidate) => {
    if (candidate === series[passed]) return ++passed;
    const [before, after] = [series[passed - 1], series[passed]];
    if (!before || candidate.kind === "bare") return false;
    const fillsGap = after !== undefined && after.number - before.number >= 2;
    const renamed = [before, after].some(
      (near) =>
        near?.number === candidate.number &&
        near.name &&
        candidate.name &&
        near.name !== candidate.name,
    );
    return fillsGap || renamed;
  });
}
