// Pandoc draws tables with dashes and spaces. They are rewritten with pipes, which the parser knows.

const COLUMN_RULE = /^ *-{3,}(?: +-{2,})+$/;
const OUTER_RULE = /^ *-{3,}$/;
const GRID_RULE = /^\+(?:[-=:]+\+)+$/;
const MOST_LINES = 2000;

function withPipes(rows: string[][], rule: string, edge: RegExp): string[] {
  const starts = [...rule.matchAll(edge)].map(({ index }) => index);
  const cellsOf = (lines: string[]) =>
    starts.map((start, column) =>
      lines
        .map((line) =>
          line
            .slice(start, starts[column + 1])
            .replace(/^\||\|$/g, "")
            .trim(),
        )
        .join(" "),
    );
  const [head = [], ...body] = rows.filter((row) => row.length).map(cellsOf);
  return [head, starts.map(() => "-"), ...body].map(
    (cells) => `|${cells.join("|")}|`,
  );
}

function splitAt(lines: string[], parts: (line: string) => boolean) {
  const rows: string[][] = [[]];
  for (const line of lines)
    if (parts(line)) rows.push([]);
    else rows.at(-1)!.push(line);
  return rows;
}

/** The table that starts at the first line, and how many lines it takes. */
function tableIn(lines: string[]): [string[], number] | undefined {
  const [first = "", second = ""] = lines;
  const solid = lines.slice(0, [...lines, ""].indexOf(""));
  if (GRID_RULE.test(first) && solid.length > 2) {
    const rows = splitAt(solid, (line) => GRID_RULE.test(line));
    return [withPipes(rows, first, /\+(?!$)/g), solid.length];
  }
  const rule = solid.find((line) => COLUMN_RULE.test(line));
  if (!rule || solid.length < 3) return undefined;
  const isRule = (line: string) =>
    !line || line === rule || OUTER_RULE.test(line);
  if (OUTER_RULE.test(first)) {
    const end = lines.indexOf(first, 1) + 1;
    return end
      ? [withPipes(splitAt(lines.slice(0, end), isRule), rule, /-+/g), end]
      : undefined;
  }
  if (second !== rule && !(first === rule && solid.at(-1) === rule))
    return undefined;
  const rows = solid.filter((line) => !isRule(line)).map((line) => [line]);
  return [withPipes(rows, rule, /-+/g), solid.length];
}

export function withPipeTables(text: string): string {
  const lines = text.split("\n");
  const written: string[] = [];
  for (let at = 0; at < lines.length;) {
    const mayStart =
      !lines[at - 1] &&
      lines[at + 1] &&
      /^ *\+?-{3}/m.test(`${lines[at]}\n${lines[at + 1]}`);
    const [table, length] = (mayStart &&
      tableIn(lines.slice(at, at + MOST_LINES))) || [[lines[at]!], 1];
    written.push(...table);
    at += length;
  }
  return written.join("\n");
}
