import { readFile, stat } from "node:fs/promises";
import { CATEGORIES } from "../../../protocol/categories.ts";
import { MAX_TEXT_BYTES } from "../../manuscripts/limits.ts";
import { primarySubtag } from "../../manuscripts/language.ts";
import { OperatorError } from "../../core/errors.ts";
import type { Services } from "../../core/services.ts";
import type { BookChange } from "./change-book.ts";
import { saveCover } from "./covers.ts";
import type { Details, Terms } from "../../catalogue/terms.ts";

const LARGEST_AMOUNT = 1_000_000;
const LINE_LIMIT = 300;
const SYNOPSIS_LIMIT = 10_000;
/** As spreadsheets write a tick, in the app's languages. */
const YES = /^(yes|y|true|1|да|истина|sim|verdadeiro|是)$/i;
const NO = /^(no|n|false|0|нет|ложь|não|falso|否|)$/i;

export type Edits = Partial<
  Details & Pick<Terms, "free" | "price" | "finished">
>;
export type Field = keyof Edits;

function refuse(field: Field, rule: string, text: string): never {
  throw new OperatorError(
    "invalid",
    `${field} must be ${rule}, not "${text.slice(0, 60)}".`,
  );
}

function line(field: Field, text: string): string {
  const tidy = text.replace(/[\s\p{Cc}]+/gu, " ").trim();
  return tidy && tidy.length <= LINE_LIMIT
    ? tidy
    : refuse(field, `1 to ${LINE_LIMIT} characters`, text);
}

/** "5.00" is 5. "1.000" is refused: it is 1 in one country and 1000 in the next. */
function amount(field: Field, text: string): number {
  const number = Number(
    /^(\d+)(?:[.,]0{1,2})?$/.exec(text.normalize("NFKC"))?.[1],
  );
  return number <= LARGEST_AMOUNT
    ? number
    : refuse(field, `a whole number from 0 to ${LARGEST_AMOUNT}`, text);
}

async function storeCover({ media }: Services, path: string): Promise<string> {
  try {
    const found = await stat(path);
    if (!found.isFile() || found.size > MAX_TEXT_BYTES)
      throw new Error("it is not a file of at most 64 MB");
    return await saveCover(media, await readFile(path));
  } catch (error) {
    throw new OperatorError(
      "invalid",
      `The cover ${path} cannot be used: ${(error as Error).message}`,
    );
  }
}

const READERS: {
  [Name in Field]-?: (
    text: string,
    services: Services,
  ) => Edits[Name] | Promise<Edits[Name]>;
} = {
  title: (text) => line("title", text),
  author: (text) => line("author", text),
  category: (text) =>
    CATEGORIES.find((key) => key === text.toLowerCase().replace(/\s+/g, "-")) ??
    refuse("category", `one of ${CATEGORIES.join(", ")}`, text),
  language: (text) =>
    primarySubtag(text) ?? refuse("language", "a code such as en or pt", text),
  tags(text) {
    const tags = text.split(/[,;，]/).filter((tag) => tag.trim());
    return JSON.stringify(tags.map((tag) => line("tags", tag)));
  },
  synopsis: (text) =>
    text.length <= SYNOPSIS_LIMIT
      ? text.replace(/[^\P{Cc}\n]/gu, "")
      : refuse("synopsis", `at most ${SYNOPSIS_LIMIT} characters`, text),
  cover: (text, services) =>
    text === "none" ? "" : storeCover(services, text),
  free: (text) => amount("free", text),
  price: (text) => amount("price", text),
  finished: (text) =>
    YES.test(text) ||
    (NO.test(text) ? false : refuse("finished", "yes or no", text)),
};

export const FIELDS = Object.keys(READERS) as Field[];

/** Checks what the operator typed, in a flag or a cell. A cover is stored at once. */
export async function readEdits(
  services: Services,
  typed: Partial<Record<Field, string | number | boolean>>,
): Promise<Edits> {
  const edits: Edits = {};
  for (const field of FIELDS) {
    if (typed[field] === undefined) continue;
    const value = await READERS[field](String(typed[field]).trim(), services);
    Object.assign(edits, { [field]: value });
  }
  return edits;
}

export function applyEdits(
  { book, terms }: BookChange,
  { free, price, finished, ...details }: Edits,
): void {
  terms.free = free ?? terms.free;
  terms.price = price ?? terms.price;
  terms.finished = finished ?? terms.finished;
  Object.assign(book, details);
  const edited = Object.keys(details) as (keyof Details)[];
  terms.edited = [...new Set([...terms.edited, ...edited])];
}
