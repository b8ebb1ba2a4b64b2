import { CHINESE_NUMERALS, chineseNumber, leadingNumber } from "./numerals.ts";

/** `bare` is a numeral with no word before it; `unnumbered` is a prologue or the like. */
export type HeadingKind =
  | "volume"
  | "book"
  | "part"
  | "chapter"
  | "letter"
  | "section"
  | "bare"
  | "unnumbered";

export interface Heading {
  kind: HeadingKind;
  /** Headings of one series share a style. */
  style: string;
  number: number;
  /** What follows the number. */
  name: string;
}

/** Outermost first. */
export const DIVIDER_KINDS: HeadingKind[] = ["volume", "book", "part"];
const MAX_HEADING_LENGTH = 200;
/** Most short lines of a novel open so, and no heading does. */
const SPEECH = /^\s*[“"‘«「]/;

const KEYWORDS: [HeadingKind, string][] = [
  [
    "chapter",
    "chapter|chap|ch|episode|canto|stave|глава|cap[ií]tulo|cap|epis[óo]dio|章|回|话|話",
  ],
  ["letter", "letter|письмо|carta"],
  ["section", "section|节|節"],
  ["part", "parte|part|arc|часть|篇"],
  ["book", "book|книга|livro|卷"],
  ["volume", "volume|vol|том|tomo|部"],
];
const KEYWORD_KINDS = KEYWORDS.map(
  ([kind, words]) => [kind, new RegExp(`^(?:${words})$`, "iu")] as const,
);
const kindOf = (word: string) =>
  KEYWORD_KINDS.find(([, words]) => words.test(word))?.[0];

const CHINESE_NUMBER = `[${CHINESE_NUMERALS}]+|[\\d０-９]+(?:\\.\\d)?`;
const CHINESE = new RegExp(
  `^(?:正文\\s*)?第\\s*(${CHINESE_NUMBER})\\s*([章回话話节節篇卷部])(.*)$`,
);
const CHINESE_BOOK = new RegExp(`^卷(${CHINESE_NUMBER})(?:\\s+(.*))?$`);
const CHINESE_BARE = new RegExp(
  `^([${CHINESE_NUMERALS}]+)(?:[、\\s]+([^，。]*))?$`,
);
const UNNUMBERED =
  /^(?:prologue|epilogue|interlude|пролог|эпилог|интерлюдия|pr[óo]logo|ep[íi]logo|interl[úu]dio|楔子|序章|序幕|引子|尾声|尾聲|终章|終章|番外[篇一二三四五六七八九十\d]*)(?!\p{L})(.*)$/iu;
const SIDE_STORY =
  /^(?:(?:bonus|side|extra|special)[ -](?:chapter|story|episode|scene)|intermission|omake|(?:бонусная|дополнительная) глава|побочная история|cap[ií]tulo (?:b[ôó]nus|extra|especial)|hist[óo]ria (?:paralela|extra)|外[传傳]|特[别別]篇|[间間]章)(?!\p{L})(?![!?])(.*)$/iu;
const INTERLUDE = /^(?:interl[uú]d|интерлюдия|番外)/iu;
const SEPARATOR = /^[\s.:：、)·—–-]+/;

/** Judges one line alone. Whether it is really a heading depends on the series around it. */
export function parseHeading(line: string): Heading | undefined {
  if (line.length > MAX_HEADING_LENGTH || SPEECH.test(line)) return undefined;
  const text = withoutOrnaments(line);
  const found =
    chinese(text) ?? unnumbered(text) ?? labelled(text) ?? bare(text);
  return (found && isDivider(found) && chapterAfterPart(found.name)) || found;
}

/** "Часть первая — Глава I" and "第一卷 风起 第一章" head chapters, not parts. */
function chapterAfterPart(name: string): Heading | undefined {
  const inner =
    labelled(name) ?? chinese(name.replace(/^\S+ (?=第)/, "")) ?? chinese(name);
  return inner?.kind === "chapter" ? inner : undefined;
}

export function withoutOrnaments(line: string): string {
  return line
    .replace(/\s+/g, " ")
    .replace(/^[ #*=_~【—–-]+|[ #*=_~—–-]+$/g, "")
    .replace(/^([^【]*)】/, "$1 ")
    .trim();
}

export function isDivider(heading: Heading | undefined): boolean {
  return heading !== undefined && DIVIDER_KINDS.includes(heading.kind);
}

/** "Chapter 12.5", an interlude or a bonus chapter: it stands between two chapters, and inside neither. */
export function headsSideChapter(line: string): boolean {
  const found = parseHeading(line);
  if (found?.kind === "chapter") return !Number.isInteger(found.number);
  const text = withoutOrnaments(line);
  return !!found && (INTERLUDE.test(text) || SIDE_STORY.test(text));
}

/** Writes "12½", "12,5" and "12b" as "12.5" and the like, so that they fall between 12 and 13. */
function withDecimalPoint(text: string): string {
  return text
    .replace(/^(\d+)(?: ?½| 1\/2|,5(?!\d))/, "$1.5")
    .replace(
      /^(\d+)([a-e])(?!\p{L})/iu,
      (_, whole: string, letter: string) =>
        `${whole}.0${"abcde".indexOf(letter.toLowerCase()) + 1}`,
    );
}

function heading(
  kind: HeadingKind,
  number: number,
  rest: string,
  style: string = kind,
): Heading | undefined {
  // "Chapter 3 of the act says" goes on as a sentence does.
  if (/^(?:\s+\p{Ll}|[,;，。])/u.test(rest)) return undefined;
  return { kind, style, number, name: rest.replace(SEPARATOR, "") };
}

function chinese(text: string): Heading | undefined {
  const value = (numeral: string) =>
    Number(numeral.normalize("NFKC")) || chineseNumber(numeral);
  const book = CHINESE_BOOK.exec(text);
  if (book) return heading("book", value(book[1] ?? ""), book[2] ?? "");
  const alone = CHINESE_BARE.exec(text);
  if (alone) {
    return heading("bare", value(alone[1] ?? ""), alone[2] ?? "", "chinese");
  }
  const [, numeral = "", word = "", rest = ""] = CHINESE.exec(text) ?? [];
  const kind = kindOf(word);
  const runsOn =
    !SEPARATOR.test(rest) && (rest.length > 20 || /[，。．；：…]/.test(rest));
  return kind && !runsOn ? heading(kind, value(numeral), rest) : undefined;
}

function unnumbered(text: string): Heading | undefined {
  const match = UNNUMBERED.exec(text) ?? SIDE_STORY.exec(text);
  if (!match || /^\p{Ll}/u.test(text)) return undefined;
  return heading("unnumbered", 0, match[1] ?? "");
}

function labelled(text: string): Heading | undefined {
  const label = /^(\p{L}+)\.? ?(?:the |[№#] ?)?/iu.exec(text);
  const kind = kindOf(label?.[1] ?? "");
  if (!label || !kind) return undefined;
  const number = leadingNumber(withDecimalPoint(text.slice(label[0].length)));
  // In lower case it is more likely the tail of a wrapped sentence.
  if (!number || (/^\p{Ll}/u.test(text) && number.rest)) return undefined;
  return heading(kind, number.value, number.rest);
}

function bare(text: string): Heading | undefined {
  const number = leadingNumber(text);
  if (!number || /^\p{Ll}/u.test(text)) return undefined;
  const { value, notation, rest } = number;
  // "Primeira parte", "Second Book".
  const [, word = "", name = ""] = /^ (\p{L}+)(.*)$/u.exec(rest) ?? [];
  const kind = notation === "words" && kindOf(word);
  if (kind) return heading(kind, value, name);
  const separated = /^(?:$|[.:)、]| ?[—–]| ?--| - )/.test(rest);
  const named = notation === "arabic" || !/\p{Ll}/u.test(rest);
  if (!separated && !(named && rest.startsWith(" "))) return undefined;
  return heading("bare", value, rest, notation);
}
