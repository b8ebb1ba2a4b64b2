import { decodeMarkup } from "../text/decode.ts";
import type { Warning } from "../manuscript.ts";
import { zipSync } from "fflate";
import { type Files, filesOf } from "../upload.ts";
import {
  allNamed,
  firstNamed,
  lineOf,
  parseHtml,
  parseXml,
} from "../markup/dom.ts";
import { MAX_DOCX_TEXT_BYTES, megabytes } from "../limits.ts";
import { ManuscriptError } from "../manuscript.ts";
import type { Document } from "../read-document.ts";

const STYLE_MAP = [
  "p[style-name='Title'] => p.book-title:fresh",
  "p[style-name='Quote'] => blockquote > p:fresh",
  "p[style-name='Intense Quote'] => blockquote > p:fresh",
  "p[style-name='Block Text'] => blockquote > p:fresh",
  "p[style-name='Chapter Title'] => h1:fresh",
  "p[style-name='Chapter Heading'] => h1:fresh",
  "r[style-name='Emphasis'] => em",
  "u => em",
];

function partOf(archive: Files, name: string): string {
  return decodeMarkup(archive.read(name) ?? new Uint8Array());
}

/** Mammoth gets only entries that have passed our own limits and checksums. */
function repacked(archive: Files): Buffer {
  const entries = archive.names
    .filter((name) => !name.endsWith("/"))
    .map((name) => [name, archive.read(name)!] as const);
  return Buffer.from(zipSync(Object.fromEntries(entries), { level: 0 }));
}

function warningsAbout(text: string): Warning[] {
  return [
    /<w:(ins|del) /.test(text) &&
      "The document has tracked changes. They were read as accepted.",
    /<w:commentReference /.test(text) &&
      "The document has comments in its margin. They were left out.",
    /<m:oMath\b/.test(text) && "The document's equations were left out.",
  ]
    .filter((warning) => warning !== false)
    .map((message) => ({ code: "left-out", message }));
}

export async function docxDocument(archive: Files): Promise<Document> {
  const text = partOf(archive, "word/document.xml");
  if (text.length > MAX_DOCX_TEXT_BYTES) {
    throw new ManuscriptError(
      "unsupported",
      `The document's text unpacks to ${megabytes(text.length)}; the limit is ${megabytes(MAX_DOCX_TEXT_BYTES)}.`,
    );
  }
  // Holds it to the limit on nesting.
  parseXml(text);
  const buffer = repacked(archive);
  const { default: mammoth } = await import("mammoth");
  const { value: html } = await mammoth
    .convertToHtml(
      { buffer },
      { styleMap: STYLE_MAP, includeEmbeddedStyleMap: false },
    )
    .catch((cause: Error) => {
      throw new ManuscriptError(
        "damaged",
        `The DOCX is damaged: ${cause.message}`,
      );
    });

  const body = parseHtml(html);
  const properties = parseXml(partOf(archive, "docProps/core.xml"));
  const property = (name: string) => lineOf(firstNamed(properties, name));
  const styledTitle = allNamed(body, "p").find(
    ({ attribs }) => attribs.class === "book-title",
  );
  return {
    body,
    files: filesOf(),
    stated: { title: lineOf(styledTitle), synopsis: property("description") },
    // Word fills these in from the computer's account, or keeps a template's.
    doubtful: { title: property("title"), author: property("creator") },
    warnings: warningsAbout(text),
  };
}
