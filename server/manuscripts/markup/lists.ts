import { type Element, isTag } from "domhandler";
import { writeNumber } from "./number-formats.ts";
import type { StyleOf } from "./styles.ts";

const TYPES = new Map(
  Object.entries({
    a: "lower-alpha",
    A: "upper-alpha",
    i: "lower-roman",
    I: "upper-roman",
  }),
);

/** What a browser would show before each item of a list. `data-marker` gives one as it was typed. */
export function markersOf(list: Element, styleOf: StyleOf) {
  const items = list.children.filter(isTag).filter(({ name }) => name === "li");
  const { start = "", type = "" } = list.attribs;
  const step = "reversed" in list.attribs ? -1 : 1;
  const formatOf = (element: Element) => {
    const style = styleOf(element);
    const named = style["list-style-type"] ?? style["list-style"];
    return named?.replace(/ ?(in|out)side ?/, "");
  };
  const usual =
    formatOf(list) || (list.name === "ol" ? (TYPES.get(type) ?? "1") : "disc");
  let next = parseInt(start);
  if (Number.isNaN(next)) next = step > 0 ? 1 : items.length;
  return items.map((item): [Element, string] => {
    const number = parseInt(item.attribs.value ?? "") || next;
    next = number + step;
    const format = formatOf(item) || usual;
    // Google Docs hides a list's own numbers, and draws the same ones again.
    const isBulleted =
      /disc|circle|square|url|["']/.test(format) ||
      (format === "none" && list.name !== "ol");
    return [
      item,
      item.attribs["data-marker"] ??
        (isBulleted ? "•" : `${writeNumber(number, format)}.`),
    ];
  });
}

/** Word processors and Markdown make a list of lines that open with a dash, which are speech. */
export function opensSpeech(marker: string): boolean {
  return /^[-‐–—―−]$/.test(marker);
}
