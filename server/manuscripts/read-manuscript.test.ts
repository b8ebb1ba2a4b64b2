import { mkdtemp, rm, truncate, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { strToU8, unzipSync, zipSync } from "fflate";
import { afterAll, expect, test } from "vitest";
import { readPath } from "../../tests/kit/manuscripts.ts";
import { type EpubPlan, makeEpub } from "../../tests/kit/make-epub.ts";
import { MAX_ENTRIES, MAX_FILE_BYTES, MAX_UNPACKED_BYTES } from "./limits.ts";
import { ManuscriptError } from "./manuscript.ts";
import { readManuscript } from "./read-manuscript.ts";

const folder = await mkdtemp(join(tmpdir(), "dogear-import-"));
afterAll(() => rm(folder, { recursive: true }));

async function saved(name: string, data: string | Uint8Array) {
  await writeFile(join(folder, name), data);
  return join(folder, name);
}

async function refusalOf(path: string): Promise<string> {
  const outcome = await readPath(path).catch((error: unknown) => error);
  expect(outcome).toBeInstanceOf(ManuscriptError);
  return (outcome as ManuscriptError).message;
}

const epub = (plan: Partial<EpubPlan> = {}) =>
  makeEpub({
    pages: { "a.xhtml": "<h1>Chapter 1</h1><p>It rained.</p>" },
    ...plan,
  });

const encrypting = (path: string) => ({
  "META-INF/encryption.xml": `<encryption><enc:EncryptedData><enc:CipherData><enc:CipherReference URI="${path}"/></enc:CipherData></enc:EncryptedData></encryption>`,
});

/** A deflated EPUB whose directory states another size for its last entry. */
function claimingSize(size: number): Buffer {
  const bytes = Buffer.from(zipSync(unzipSync(epub())));
  bytes.writeUInt32LE(size, bytes.lastIndexOf("PK\x01\x02") + 24);
  return bytes;
}

function withChangedText(): Buffer {
  const bytes = Buffer.from(epub());
  bytes.write("snowed", bytes.indexOf("rained"));
  return bytes;
}

const manyEntries = () =>
  Object.fromEntries(
    Array.from({ length: MAX_ENTRIES }, (_, i) => [`f${i}`, ""]),
  );

test.each<[string, string, () => string | Uint8Array, RegExp]>([
  ["an empty file", "a.txt", () => "", /empty/],
  ["a file of blank lines", "a.txt", () => "\n \n", /no text/],
  ["an EPUB that is not a zip", "a.epub", () => "Not found", /not a zip/],
  ["a truncated EPUB", "a.epub", () => epub().slice(0, 700), /truncated/],
  [
    "an EPUB with a changed byte",
    "a.epub",
    withChangedText,
    /damaged: OEBPS\/a.xhtml/,
  ],
  [
    "an EPUB with DRM",
    "a.epub",
    () => epub({ entries: encrypting("OEBPS/a.xhtml") }),
    /DRM/,
  ],
  [
    "an EPUB with no package file",
    "a.epub",
    () => epub({ entries: { "OEBPS/book.opf": null } }),
    /no package file/,
  ],
  [
    "an EPUB that lacks a spine file",
    "a.epub",
    () => epub({ entries: { "OEBPS/a.xhtml": null } }),
    /a.xhtml, which is missing/,
  ],
  [
    "an EPUB of blank pages",
    "a.epub",
    () => epub({ pages: { "a.xhtml": "<p> </p>" } }),
    /no text/,
  ],
  [
    "markup nested too deep",
    "a.epub",
    () => epub({ pages: { "a.xhtml": "<div>".repeat(5000) } }),
    /nests deeper/,
  ],
  [
    "too many entries",
    "a.epub",
    () => epub({ entries: manyEntries() }),
    /entries; the limit is 20000/,
  ],
  [
    "an archive that unpacks too large",
    "a.epub",
    () => claimingSize(MAX_UNPACKED_BYTES),
    /unpacks to 501 MB; the limit is 500 MB/,
  ],
  [
    "an entry larger than it claims",
    "a.epub",
    () => claimingSize(10),
    /damaged/,
  ],
  [
    "a PDF named as text",
    "a.txt",
    () => "%PDF-1.7\n",
    /PDF, which is not read/,
  ],
  [
    "a DOCX named as an EPUB",
    "a.epub",
    () => zipSync({ "word/document.xml": strToU8("<w/>") }),
    /DOCX/,
  ],
  [
    "a cut FB2",
    "a.xml",
    () => '<?xml version="1.0"?>\n<FictionBook>',
    /FB2 is truncated/,
  ],
  [
    "an FB2 nested too deep",
    "a.fb2",
    () => `<FictionBook>${"<section>".repeat(500)}</FictionBook>`,
    /nests deeper/,
  ],
  [
    "Markdown nested too deep",
    "a.md",
    () => `${">".repeat(500)} Deep.`,
    /nest deeper/,
  ],
  [
    "a program",
    "a.txt",
    () => Buffer.alloc(400, "\x7fELF\x02\x01\0\0"),
    /binary/,
  ],
  [
    "text in an encoding that is not guessed",
    "a.txt",
    () => Buffer.alloc(400, "\x81\x8d\xff ", "latin1"),
    /encoding is in doubt/,
  ],
])("refuses %s and names the cause", async (_, name, data, cause) => {
  expect(await refusalOf(await saved(name, data()))).toMatch(cause);
});

test.each(["a.txt", "a.md"])(
  "stops a heading pattern that would never finish, in %s",
  async (name) => {
    const bytes = Buffer.from(
      `Day 1\n\n${"It rained on the quay ".repeat(8)}!\n\nDay 2\n\nIt cleared.`,
    );
    await expect(
      readManuscript({ name, bytes }, { heading: /^(\w+\s?)*$/u }),
    ).rejects.toMatchObject({ code: "heading-slow" });
  },
);

test.each([
  ["a.txt", "one line of 60 MB", "It rained. ", 5_700_000],
  ["a.md", "one line of 60 MB", "It rained. ", 5_700_000],
  ["a.txt", "3 MB with no headings", `${"It rained. ".repeat(50)}\n\n`, 6000],
  ["a.md", "3 MB with no headings", `${"It rained. ".repeat(50)}\n\n`, 6000],
])(
  "refuses %s of %s, and states the limit for a chapter",
  async (name, _, text, times) => {
    const bytes = Buffer.alloc(text.length * times, text);
    await expect(readManuscript({ name, bytes })).rejects.toMatchObject({
      code: "chapter-too-long",
      message: expect.stringContaining("the limit for a chapter is 2,000,000"),
    });
  },
);

test("refuses a missing file and an empty folder", async () => {
  expect(await refusalOf(join(folder, "none.epub"))).toMatch(/does not exist/);
  expect(await refusalOf(await mkdtemp(join(folder, "empty")))).toMatch(
    /no TXT/,
  );
});

test("refuses a file past the size limit", async () => {
  const path = await saved("huge.txt", "");
  await truncate(path, MAX_FILE_BYTES + 1);
  expect(await refusalOf(path)).toBe(
    "The file is 201 MB; the limit is 200 MB.",
  );
});

test("knows an EPUB by its content, whatever its name", async () => {
  const book = await readPath(await saved("download.txt", epub()));
  expect(book.title).toBe("The Ferry");
});

test("does not take obfuscated fonts for DRM", async () => {
  const bytes = epub({ entries: encrypting("OEBPS/font.otf") });
  const book = await readPath(await saved("fonts.epub", bytes));
  expect(book.chapters).toHaveLength(1);
});

test("reads or refuses a damaged EPUB, but never crashes on one", async () => {
  const sound = epub();
  const damage = fc.array(fc.tuple(fc.nat(sound.length - 1), fc.nat(255)), {
    minLength: 1,
  });
  await fc.assert(
    fc.asyncProperty(damage, async (changes) => {
      const bytes = sound.slice();
      for (const [at, byte] of changes) bytes[at] = byte;
      await readPath(await saved("damaged.epub", bytes)).catch((error) =>
        expect(error).toBeInstanceOf(ManuscriptError),
      );
    }),
    { numRuns: 200 },
  );
});
