import type { Warning } from "../manuscript.ts";
import { categoryOf, tagsOf } from "../category.ts";
import { linesOf } from "../limits.ts";
import { detectLanguage } from "../language.ts";
import type { Conversion } from "../conversion.ts";
import type { Hints, Section } from "../manuscript.ts";
import {
  GUTENBERG_END,
  GUTENBERG_HEADER_TITLE,
  GUTENBERG_LICENCE_TITLE,
  GUTENBERG_START,
  NO_AUTHOR_WARNING,
  openingTitle,
  titleFromFileName,
  UNKNOWN_AUTHOR,
} from "../titles.ts";
import { decodeText } from "./decode.ts";
import { divideText, splitAtMatter } from "./divide-text.ts";
import { measureLayout, singleSpaced } from "./layout.ts";
import { toBlocks } from "./paragraphs.ts";
import { isFieldLine, readTitlePage } from "./title-page.ts";

/** How far into a text with no headings its title and author may stand. */
const TITLE_LINES = 12;

export function readPlainText(
  bytes: Buffer,
  stem: string,
  hints: Hints = {},
): Conversion {
  const warnings: Warning[] = [];
  const text = decodeText(bytes, warnings, hints);
  const { header, body, licence } = splitGutenberg(singleSpaced(linesOf(text)));
  const layout = measureLayout(body);
  const language = detectLanguage(body.join("\n"));
  const section = (title: string, lines: string[]): Section[] => {
    const blocks = toBlocks(lines, layout);
    return blocks.length ? [{ title, blocks }] : [];
  };

  const divided = divideText(body, layout, warnings, hints.heading);
  const undivided = divided.chapters.length === 0;
  const page = readTitlePage(
    undivided ? body.slice(0, TITLE_LINES) : divided.opening,
    [...header, ...licence.slice(0, 1)],
  );
  const title = page.title ?? titleFromFileName(stem);
  if (!page.author) warnings.push(NO_AUTHOR_WARNING);

  let { opening, chapters } = divided;
  if (undivided) {
    const start = opening.findIndex((line) => line && !isFieldLine(line));
    chapters = start < 0 ? [] : section(title, opening.slice(start));
    opening = opening.slice(0, Math.max(0, start));
  }
  const front = splitAtMatter(opening, layout);
  return {
    title,
    author: page.author ?? UNKNOWN_AUTHOR,
    language,
    synopsis: page.synopsis ?? "",
    category: categoryOf(page.subjects),
    tags: tagsOf(page.subjects),
    front: [
      ...section(GUTENBERG_HEADER_TITLE, header),
      ...section(openingTitle(language), front.before),
      ...front.sections,
    ],
    chapters,
    back: [...divided.back, ...section(GUTENBERG_LICENCE_TITLE, licence)],
    images: new Map(),
    sourceText: text,
    omitted: divided.restated.map((text) => ({ kind: "restated", text })),
    warnings,
  };
}

function splitGutenberg(lines: string[]) {
  const start = lines.findIndex((line) => GUTENBERG_START.test(line)) + 1;
  const found = lines.findIndex((l, i) => i >= start && GUTENBERG_END.test(l));
  const end = found < 0 ? lines.length : found;
  const body = lines.slice(start, end);
  return {
    header: lines.slice(0, start),
    // Its transcribers type a dash as two hyphens.
    body: start ? body.map((l) => l.replace(/(?<!-)--(?!-)/g, "—")) : body,
    licence: lines.slice(end),
  };
}
