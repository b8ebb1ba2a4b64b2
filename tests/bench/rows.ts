export const ROUNDS = 7;

export interface Row {
  measure: string;
  unit: string;
  ours: number;
  baseline: number;
  /** `ratio` is ours over the baseline. `excess` is ours less the baseline. With none, the row only reports. */
  reach?: { ratio: number } | { faster: number } | { excess: number };
}

export function percentile(values: number[], share: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.ceil(share * sorted.length) - 1]!;
}

export const median = (values: number[]) => percentile(values, 0.5);

/** Takes turns between the measures, so that a slow moment of the machine hits them alike. */
export async function medians<Name extends string>(
  measures: Record<Name, (round: number) => Promise<number>>,
): Promise<Record<Name, number>> {
  const names = Object.keys(measures) as Name[];
  const samples = names.map((): number[] => []);
  for (let round = 0; round < ROUNDS; round++)
    for (const [index, name] of names.entries())
      samples[index]!.push(await measures[name](round));
  return Object.fromEntries(
    names.map((name, index) => [name, median(samples[index]!)]),
  ) as Record<Name, number>;
}

export function holds({ ours, baseline, reach }: Row): boolean {
  if (!reach) return true;
  if ("ratio" in reach) return ours <= baseline * reach.ratio;
  if ("faster" in reach) return ours * reach.faster <= baseline;
  return ours - baseline <= reach.excess;
}

const figure = (value: number) => String(Number(value.toPrecision(3)));

export const TABLE_HEAD =
  "| Measure | Dogear | Baseline | Result | Reach | Holds |\n|---|---|---|---|---|---|";

export function formatRow(row: Row): string {
  const { measure, unit, ours, baseline, reach } = row;
  const [result, target] = !reach
    ? [`${figure(ours / baseline)}x`, "none"]
    : "ratio" in reach
      ? [`${figure(ours / baseline)}x`, `at most ${figure(reach.ratio)}x`]
      : "faster" in reach
        ? [`${figure(baseline / ours)}x faster`, `at least ${reach.faster}x`]
        : [`${figure(ours - baseline)} more`, `at most ${reach.excess} more`];
  const amounts = [ours, baseline].map((value) =>
    `${figure(value)} ${unit}`.trim(),
  );
  return `| ${[measure, ...amounts, result, target, reach ? (holds(row) ? "yes" : "no") : ""].join(" | ")} |`;
}
