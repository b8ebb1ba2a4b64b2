import type { Stats } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { basename, parse, resolve } from "node:path";
import { isZip, openArchive } from "./archive.ts";
import { readChapterFiles } from "./chapter-files.ts";
import { filesBeside } from "./files-beside.ts";
import { findFirstChapter } from "./first-chapter.ts";
import { openFolder } from "./folder.ts";
import { FORMATS, type Source } from "./formats.ts";
import { MAX_FILE_BYTES, megabytes } from "./limits.ts";
import { type Hints, type Manuscript, ManuscriptError } from "./manuscript.ts";
import { reviewChapters } from "./review.ts";
import { findSideChapters } from "./side-chapters.ts";

/** Every refusal is a `ManuscriptError`. Its message leaves the path to the caller. */
export async function readManuscript(
  path: string,
  hints: Hints = {},
): Promise<Manuscript> {
  const found = await stat(path).catch(explainFileError);
  const manuscript = found.isDirectory()
    ? await readChapterFiles(
        await openFolder(path).catch(explainFileError),
        basename(resolve(path)),
        hints,
      )
    : await readSource(await openSource(path, found), hints);
  if (manuscript.chapters.length === 0) {
    throw new ManuscriptError("The book has no text to make a chapter of.");
  }
  manuscript.warnings.push(...reviewChapters(manuscript.chapters));
  return manuscript;
}

async function readSource(source: Source, hints: Hints) {
  const format = FORMATS.find((row) => row.matches(source));
  if (!format) {
    throw new ManuscriptError(
      source.archive
        ? "The zip archive is empty."
        : `The file is named ${source.extension} but is not a zip archive, as every such file is. It may be damaged or have a password.`,
    );
  }
  if (!format.read) {
    throw new ManuscriptError(
      `The file is ${format.name}, which is not read. Save the book as EPUB, DOCX, FB2, Markdown or plain text.`,
    );
  }
  const manuscript = await format.read(source, hints);
  if (format.dividedBy !== "files") {
    // The operator's pattern overrules the shape of the text.
    const mayCut = !hints.heading;
    findFirstChapter(manuscript, {
      mayCut,
      isEdited: format.dividedBy === "editor",
    });
    findSideChapters(manuscript, { mayCut });
  }
  return manuscript;
}

async function openSource(path: string, found: Stats): Promise<Source> {
  if (!found.isFile()) throw new ManuscriptError("This is not a regular file.");
  if (found.size === 0) throw new ManuscriptError("The file is empty.");
  if (found.size > MAX_FILE_BYTES) {
    throw new ManuscriptError(
      `The file is ${megabytes(found.size)}; the limit is ${megabytes(MAX_FILE_BYTES)}.`,
    );
  }
  const bytes = await readFile(path).catch(explainFileError);
  const { dir, name, ext } = parse(resolve(path));
  return {
    stem: name,
    extension: ext.toLowerCase(),
    bytes,
    head: headOf(bytes),
    beside: filesBeside(dir),
    archive: isZip(bytes) ? openArchive(bytes) : undefined,
  };
}

function headOf(bytes: Buffer): string {
  const head = bytes.toString("latin1", 0, 1024);
  return /^(\xff\xfe|\xfe\xff)/.test(head)
    ? head.slice(2).replaceAll("\0", "")
    : head.replace(/^\xef\xbb\xbf/, "");
}

function explainFileError(cause: NodeJS.ErrnoException): never {
  if (cause instanceof ManuscriptError) throw cause;
  const missing = cause.code === "ENOENT" || cause.code === "ENOTDIR";
  throw new ManuscriptError(
    missing
      ? "The file does not exist."
      : `The file cannot be read: ${cause.message}`,
    { cause },
  );
}
