import { parseHeading, withoutOrnaments } from "../heading.ts";
import {
  columns,
  endsSentence,
  isSceneBreak,
  type Layout,
  WIDE,
} from "./layout.ts";

/** A heading line and the lines up to the next one. */
export interface Stretch {
  title: string;
  body: string[];
}

const MAX_NAME_COLUMNS = 70;
/** The share of the wrap width past which a line is part of a paragraph. */
const FULL_LINE = 0.8;
/** In fewer chapters than this, short first sentences could be chance. */
const MIN_SERIES_FOR_SENTENCES = 8;

const isText = (line: string) => line !== "" && !isSceneBreak(line);

/** Moves names on a line of their own into the title, if that is the habit of the book. */
export function completeTitles(stretches: Stretch[], layout: Layout): void {
  for (const stretch of stretches) releaseRunOnText(stretch);
  const nameless = stretches.filter(({ title }) => !parseHeading(title)?.name);
  const sentences = nameless.length >= MIN_SERIES_FOR_SENTENCES;
  const named = nameless.filter((s) => hasNameLine(s.body, layout, sentences));
  if (named.length < nameless.length * 0.7) return;
  for (const stretch of named) takeNameLine(stretch);
}

export function takeNameLine(stretch: Stretch): void {
  const at = stretch.body.findIndex(isText);
  stretch.title += ` ${withoutOrnaments(stretch.body[at] ?? "")}`;
  stretch.body = stretch.body.slice(at + 1);
}

function hasNameLine(body: string[], layout: Layout, sentences: boolean) {
  const at = body.findIndex(isText);
  const name = body[at]?.trim();
  if (!name || !body.slice(at + 1).some(isText)) return false;
  if (columns(name) > MAX_NAME_COLUMNS || parseHeading(name)?.name === "") {
    return false;
  }
  if (/\p{Lu}{2}/u.test(name) && !/\p{Ll}/u.test(name)) return true;
  if (columns(name) > (layout.wrapWidth ?? Infinity) * FULL_LINE) return false;
  if (WIDE.test(name)) return !/[，。．：！？”]/.test(name);
  if (/^[—–]|[,;:]$/.test(name)) return false;
  const standsAlone = !layout.spaced || !isText(body[at + 1] ?? "");
  const isSentence = endsSentence(name);
  return standsAlone && (!isSentence || (sentences && layout.spaced));
}

/** Some Chinese files start the story on the heading's line, after its couplet. */
function releaseRunOnText(stretch: Stretch): void {
  const [, title, text] =
    /^(第\S+ [^\s，。]+ [^\s，。]+) (\S*[，。]\S*)$/.exec(stretch.title) ?? [];
  if (!title || !text) return;
  const next = stretch.body.findIndex(isText);
  stretch.title = title;
  stretch.body = [
    text + (stretch.body[next]?.trim() ?? ""),
    ...stretch.body.slice(next + 1),
  ];
}
