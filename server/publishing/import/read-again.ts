import { basename, resolve } from "node:path";
import type { Db } from "../../core/db/schema.ts";
import {
  type Manuscript,
  ManuscriptError,
} from "../../manuscripts/manuscript.ts";
import { readManuscript } from "../../manuscripts/read-manuscript.ts";
import { findStoredId, type SaveOptions } from "./save-book.ts";
import type { Reading } from "../../catalogue/terms.ts";

/** An empty flag forgets the one that was remembered. */
export type Flags = Pick<Reading, "heading" | "encoding">;

export interface Read {
  manuscript: Manuscript;
  /** The encodings that had to be guessed. */
  guessed: string[];
  /** To be kept for the next import. */
  reading?: Reading;
  /** Those flags that came from the last import, as they would be typed. */
  remembered?: string;
}

async function readWith(
  path: string,
  typed: Flags,
  former?: Reading,
): Promise<Read> {
  const reading = {
    heading: typed.heading ?? former?.heading,
    encoding: typed.encoding ?? former?.encoding,
    fileName: basename(resolve(path)),
  };
  const remembered = (["heading", "encoding"] as const)
    .filter((flag) => typed[flag] === undefined && former?.[flag])
    .map((flag) => `--${flag} "${reading[flag]}"`)
    .join(" ");
  const guessed = new Set<string>();
  const manuscript = await readManuscript(path, {
    heading: reading.heading ? new RegExp(reading.heading, "u") : undefined,
    encoding: typed.encoding || undefined,
    formerEncoding: reading.encoding,
    onGuess: (encoding) => guessed.add(encoding),
  }).catch((error: unknown) => {
    if (!remembered || !(error instanceof ManuscriptError)) throw error;
    throw new ManuscriptError(
      `${error.message} The last import had ${remembered}: give another value, or "" for none.`,
    );
  });
  return { manuscript, guessed: [...guessed], reading, remembered };
}

/** Reads a manuscript with the flags that its book was last imported with, unless others are typed. */
export async function readAsBefore(
  db: Db,
  readings: Map<string, Reading>,
  path: string,
  typed: Flags,
  { bookId, title, author, language }: SaveOptions,
): Promise<Read> {
  if (bookId) return readWith(path, typed, readings.get(bookId));
  const bookOf = ({ manuscript }: Read) =>
    findStoredId(db, {
      title: title ?? manuscript.title,
      author: author ?? manuscript.author,
      language: language ?? manuscript.language,
    });

  for (const [id, former] of readings) {
    if (former.fileName !== basename(resolve(path))) continue;
    // Another book may have come under the same name, and its flags may not suit this one.
    const read = await readWith(path, typed, former).catch(() => undefined);
    if (read && (await bookOf(read)) === id) return read;
  }
  const plain = await readWith(path, typed);
  const former = readings.get((await bookOf(plain)) ?? "");
  return former ? readWith(path, typed, former) : plain;
}
