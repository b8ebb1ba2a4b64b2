import { withoutOrnaments } from "../heading.ts";
import { isMatterTitle } from "../titles.ts";
import { columns, endsSentence } from "./layout.ts";

export interface TitlePage {
  title?: string;
  author?: string;
  synopsis?: string;
  subjects: string[];
}

const field = (names: string) =>
  new RegExp(`^\\s*(?:${names})\\s*[:：]\\s*(.+)$`, "iu");
const TITLE = field("title|название|t[íi]tulo|[书書]名");
const AUTHOR = field("author|автор|autora?|作者");
const SYNOPSIS = field("synopsis|summary|аннотация|sinopse|(?:内容)?[简簡]介");
const SUBJECT = field("genre|category|жанр|g[êé]nero|[类類]型");
const BYLINE = /^(?:by|por) +(\p{Lu}.*)$|^(\S{2,6}?) *著$/iu;
const GUTENBERG_CREDIT = /Project Gutenberg(?:'s| EBook of) (.+), by (.+)$/i;
const PERSON = /^(?:\p{Lu}(?:\p{Ll}+|\.)[ -]?){2,4}$/u;
const MAX_TITLE_COLUMNS = 80;

export function isFieldLine(line: string): boolean {
  return [TITLE, AUTHOR, SYNOPSIS, SUBJECT].some((name) => name.test(line));
}

/** `opening` is what precedes the story; `boilerplate` is a distributor's header and licence. */
export function readTitlePage(
  opening: string[],
  boilerplate: string[],
): TitlePage {
  const lines = [...boilerplate, ...opening];
  const find = (pattern: RegExp, group = 1) =>
    lines.map((line) => pattern.exec(line)?.[group]?.trim()).find(Boolean);
  const guess = fromFirstLines(opening);
  const title = find(TITLE) ?? find(GUTENBERG_CREDIT) ?? guess.title;
  return {
    title: title?.replace(/^《(.*)》$/, "$1"),
    author: find(AUTHOR) ?? find(GUTENBERG_CREDIT, 2) ?? guess.author,
    synopsis: find(SYNOPSIS),
    subjects: find(SUBJECT)?.split(/[,;，]/) ?? [],
  };
}

function fromFirstLines(opening: string[]): Partial<TitlePage> {
  const lines = opening.map(withoutOrnaments).filter(Boolean).slice(0, 5);
  const [first, second] = lines.map((line) =>
    couldBeTitle(line) ? line : undefined,
  );
  if (!first) return {};
  const oneLine = /^(.+?)(?:, by | *作者[:：])(.+)$/.exec(first);
  if (oneLine) return { title: oneLine[1], author: oneLine[2]?.trim() };
  const byline = lines.slice(1).flatMap((line) => BYLINE.exec(line) ?? []);
  if (byline.length) {
    return { title: fromCapitals(first), author: byline[1] ?? byline[2] };
  }
  // Russian title pages put the author above the title.
  const authorFirst =
    second &&
    PERSON.test(first) &&
    (isCapitals(second) || !PERSON.test(second));
  if (authorFirst && (isCapitals(second) || /\p{sc=Cyrillic}/u.test(first))) {
    return { title: fromCapitals(second), author: first };
  }
  const author = second && PERSON.test(second) ? second : undefined;
  return { title: fromCapitals(first), author };
}

function couldBeTitle(line: string): boolean {
  return (
    columns(line) <= MAX_TITLE_COLUMNS &&
    (!endsSentence(line) || isCapitals(line)) &&
    !isMatterTitle(line) &&
    !isFieldLine(line)
  );
}

function isCapitals(text: string): boolean {
  return /\p{Lu}{2}/u.test(text) && !/\p{Ll}/u.test(text);
}

const SMALL_WORDS = /^(?:an?|the|of|and|in|on|to|for|at|d[aoe]s?|e|o|em)$/;

function fromCapitals(title: string): string {
  if (!isCapitals(title)) return title;
  const sentenceCase = /\p{sc=Cyrillic}/u.test(title);
  let words = 0;
  return title
    .toLowerCase()
    .replace(/[\p{L}'’]+/gu, (word) =>
      words++ > 0 && (sentenceCase || SMALL_WORDS.test(word))
        ? word
        : word.charAt(0).toUpperCase() + word.slice(1),
    );
}
