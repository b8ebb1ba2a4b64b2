import { type Element, isTag } from "domhandler";
import type { MarkKind } from "../../../protocol/chapter.ts";
import { lineOf } from "./dom.ts";
import { type ClassMarks, marksOfStyle } from "./styles.ts";

const words = (list: string) => new Set(list.split(" "));

const UNSEEN = words("head title script style template rt rp desc");
const BLOCKS = words(
  "address article aside blockquote body caption center dd details div dl dt figcaption figure footer h1 h2 h3 h4 h5 h6 header hgroup li main nav ol p pre section summary table tr ul",
);
const TAG_MARKS = new Map<string, MarkKind>([
  ["em", "em"],
  ["i", "em"],
  ["cite", "em"],
  ["dfn", "em"],
  ["u", "em"],
  ["strong", "strong"],
  ["b", "strong"],
  ["th", "strong"],
  ["sup", "sup"],
  ["sub", "sub"],
]);
const VERSE_TYPES = words("verse poem song hymn lyrics");
const VERSE_CLASS = /\b(verse|poem|poetry|stanza|line-?group|lg)\b/i;
const MARGIN_NUMBER_CLASS = /\b(page-?(num(ber)?|no)|l(ine)?-?num(ber)?)\b/i;
const MAX_PAGE_NUMBER_LENGTH = 12;

export function isBlock(element: Element): boolean {
  return BLOCKS.has(element.name);
}

/** Code, and the page and line numbers of a printed edition. */
export function isFurniture(element: Element, types: string[]): boolean {
  if (UNSEEN.has(element.name) || types.includes("backlink")) return true;
  const isNumber =
    types.includes("pagebreak") ||
    MARGIN_NUMBER_CLASS.test(element.attribs.class ?? "");
  return isNumber && lineOf(element).length <= MAX_PAGE_NUMBER_LENGTH;
}

export function isVerse(element: Element, types: string[]): boolean {
  return (
    element.name === "pre" ||
    types.some((type) => VERSE_TYPES.has(type)) ||
    VERSE_CLASS.test(element.attribs.class ?? "")
  );
}

/** Whether each child is one line of verse, not a stanza or a poem. */
export function isStanza(element: Element): boolean {
  const children = element.children.filter(isTag);
  // A stanza may quote a few lines of another poem.
  const lines = children.filter(({ name }) => name !== "blockquote");
  if (children.length - lines.length >= Math.max(1, lines.length)) return false;
  return lines.every(
    (line) =>
      !/^h(\d|eader|group)$/.test(line.name) &&
      !line.children.some((n) => isTag(n) && (isBlock(n) || n.name === "br")),
  );
}

export function headingLevel({ name }: Element): number | undefined {
  if (name === "hgroup") return 6;
  return /^h[1-6]$/.test(name) ? Number(name[1]) : undefined;
}

export function marksOf(element: Element, classes: ClassMarks): MarkKind[] {
  const { class: names, style } = element.attribs;
  const own = TAG_MARKS.get(element.name);
  const marks = own ? [own] : [];
  // A style on a whole section is design, not emphasis.
  if (isBlock(element) && element.name !== "p") return marks;
  for (const name of names?.split(/\s+/) ?? []) {
    marks.push(...(classes.get(name) ?? []));
  }
  return style ? [...marks, ...marksOfStyle(style)] : marks;
}

export function listMarker(item: Element, position: number): string {
  const list = item.parent;
  if (!list || !isTag(list) || list.name !== "ol") return "• ";
  const first = Number(list.attribs.start) || 1;
  return `${Number(item.attribs.value) || first + position}. `;
}
