import { type Element, isTag } from "domhandler";
import { childrenNamed, lineOf } from "./dom.ts";
import { isBlock } from "./elements.ts";

/** A longer row is page layout, and could not stand on one page. */
const MAX_ROW_LENGTH = 3000;
/** The longest text of a column that takes 1, 2 and 3 shares of the row. */
const SHARE_LENGTHS = [5, 14, 40];

const cellsOf = (row: Element) => childrenNamed(row, "td", "th");

/** A cell of many paragraphs is page layout, not data. */
export function isOneLine(cell: Element): boolean {
  return cell.children.filter(isTag).filter(isBlock).length <= 1;
}

/** The rows that hold data, each with the shares of its columns if they differ. */
export function dataRowsOf(table: Element): [Element, number[] | undefined][] {
  const rows = [table, ...childrenNamed(table, "thead", "tbody", "tfoot")]
    .flatMap((group) => childrenNamed(group, "tr"))
    .filter((row) => cellsOf(row).length > 1)
    .filter((row) => lineOf(row).length <= MAX_ROW_LENGTH);
  const sharesByCount = new Map<number, number[]>();
  for (const cells of rows.map(cellsOf)) {
    const shares = sharesByCount.get(cells.length) ?? [];
    sharesByCount.set(cells.length, shares);
    cells.forEach((cell, column) => {
      const { length } = lineOf(cell);
      const share = 1 + SHARE_LENGTHS.filter((most) => length > most).length;
      shares[column] = Math.max(shares[column] ?? 1, share);
    });
  }
  return rows.map((row) => {
    const shares = sharesByCount.get(cellsOf(row).length)!;
    // Under a third of the widest, a column breaks its words.
    const least = Math.max(...shares) > 2 ? 2 : 1;
    const widths = shares.map((share) => Math.max(share, least));
    return [row, new Set(widths).size > 1 ? widths : undefined];
  });
}
