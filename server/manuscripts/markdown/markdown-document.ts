import type { Warning } from "../manuscript.ts";
import MarkdownIt from "markdown-it";
import type { Files } from "../upload.ts";
import { parseHtml } from "../markup/dom.ts";
import { linesOf, MAX_NESTING } from "../limits.ts";
import { type Hints, ManuscriptError } from "../manuscript.ts";
import { decodeText } from "../text/decode.ts";
import { columns, type Layout, measureLayout, WIDE } from "../text/layout.ts";
import type { Document } from "../read-document.ts";

/** Any other tag stays text: in a serial, `<Level up>` is a line of the story. */
const KNOWN_TAG = /&lt;(\/?(?:i|b|u|em|strong|sup|sub|br|center)) ?\/?&gt;/gi;
const FRONT_MATTER =
  /^\n*---\n+((?:[\w-]+:.*\n(?:[ \t-].+\n|\n)*?)+)(?:---|\.\.\.)\n/;
const TOO_DEEP = new RegExp(
  `^(?: *(?:>|[-*+] |\\d+\\. )){${MAX_NESTING / 4}}`,
  "m",
);
/** A wrapped line that fills less of the width than this was ended on purpose. */
const FULL_LINE = 0.6;

function readFrontMatter(fields: string): Document["stated"] {
  const field = (names: string) =>
    new RegExp(`^(?:${names}):(.*(?:\\n[ \\t-].+)*)`, "im")
      .exec(fields)?.[1]
      ?.replace(/^\s*[|>]-?\n/, "")
      .replace(/\n\s*- /g, ", ")
      .replace(/\s+/g, " ")
      .replace(/^[ ,]*["'[]?|["'\]]? *$/g, "");
  return {
    title: field("title"),
    author: field("authors?"),
    language: field("lang|language"),
    synopsis: field("synopsis|description|summary"),
    subjects: field("genre|category|tags")?.split(","),
    cover: field("cover|cover-image"),
  };
}

/** Authors end a line in mid-paragraph, after a line of verse, or after each paragraph. */
function lineEnd(line: string, next: string, layout: Layout): string {
  if (!layout.wrapWidth) return layout.spaced ? "<br>" : "</p><p>";
  if (columns(line) < layout.wrapWidth * FULL_LINE) return "<br>";
  return WIDE.test(line.slice(-1) + next.trim().charAt(0)) ? "" : " ";
}

/** `[^1]` and its `[^1]: text`, once rendered as plain text. */
function linkFootnotes(html: string): string {
  const defined = new Set<string>();
  return html
    .replace(/<p>\[\^([\w-]+)\]: */g, (whole, id: string) => {
      if (html.split(`[^${id}]`).length < 3) return whole;
      defined.add(id);
      return `<p id="note-${id}" role="doc-footnote">`;
    })
    .replace(/\[\^([\w-]+)\]/g, (whole, id: string) =>
      defined.has(id) ? `<a href="#note-${id}">${id}</a>` : whole,
    );
}

function render(text: string): string {
  const layout = measureLayout(text.split("\n"));
  // An indented paragraph is not code.
  const markdown = new MarkdownIt({ maxNesting: MAX_NESTING }).disable("code");
  const tokens = markdown.parse(
    text.replace(/^\[\^(?=\S+\]:)/gm, "\n\\[^"),
    {},
  );
  for (const { content, children } of tokens) {
    const lines = content.split("\n");
    const ends = children?.filter(({ type }) => type.endsWith("break")) ?? [];
    ends.forEach((end, i) => {
      if (end.type !== "softbreak") return;
      end.type = "html_inline";
      end.content = lineEnd(lines[i] ?? "", lines[i + 1] ?? "", layout);
    });
  }
  const html = markdown.renderer.render(tokens, markdown.options, {});
  return linkFootnotes(html.replace(KNOWN_TAG, "<$1>"));
}

export function markdownDocument(
  bytes: Buffer,
  files: Files,
  hints: Hints,
): Document {
  const warnings: Warning[] = [];
  const text = linesOf(decodeText(bytes, warnings, hints)).join("\n");
  if (TOO_DEEP.test(text)) {
    throw new ManuscriptError(
      "too-large",
      `Quotes or lists nest deeper than the limit of ${MAX_NESTING / 4}.`,
    );
  }
  const [frontMatter = "", fields = ""] = FRONT_MATTER.exec(text) ?? [];
  return {
    body: parseHtml(render(text.slice(frontMatter.length))),
    files,
    stated: readFrontMatter(fields),
    warnings,
  };
}
