// A file's words, one passage a line, by the crudest means: nothing here knows the importers' rules.
import { decodeHTML } from "entities";

const XML_NOISE =
  /<!--[^]*?(?:-->|$)|<[?!](?!\[CDATA)[^<>]*>|<!\[CDATA\[|\]\]>/g;
const TAG = /<\/?[a-z][^<>]*>/gi;
const ENDS_PASSAGE =
  /<\/?(?:p|div|h\d|li|d[dt]|t[dhr]|br|blockquote|section|aside|rt|v|subtitle|text-author|w:p|w:br|w:cr|w:tab|w:rt|w:rubyBase)(?:\s[^<>]*)?\/?>/gi;

/** `unseen` names the elements whose content is no text of the book. */
function textOfMarkup(source: string, unseen: string): string {
  const elements = new RegExp(
    `<(${unseen})(?:\\s[^<>]*)?(?<!/)>[^]*?(?:</\\1\\s*>|$)`,
    "gi",
  );
  return decodeHTML(
    source
      .replace(XML_NOISE, "")
      .replace(elements, "")
      .replaceAll("\n", " ")
      .replace(ENDS_PASSAGE, "\n")
      .replace(TAG, ""),
  );
}

export function textOfHtml(source: string): string {
  return textOfMarkup(source, "head|title|script|style|template|rp|desc");
}

export function textOfFb2(source: string): string {
  return textOfMarkup(source, "description|binary|stylesheet");
}

export function textOfWordXml(source: string): string {
  return textOfMarkup(
    source,
    "w:instrText|w:delInstrText|w:fldData|mc:Fallback|wp:posOffset|wp:align|wp14:pct\\w+",
  );
}

/** Addresses, attributes and list numbers are not words. */
export function textOfMarkdown(source: string): string {
  return decodeHTML(
    source
      .replace(
        /^ {0,3}\[[^\]\n]+\]: *<?(?:[a-z]+:|[#./]|\S+\.\w{2,4}\b).*/gm,
        "",
      )
      .replace(
        /\]\((?=[^()\n]*[#./:])(?:[^()\n]|\([^()\n]*\))*\)|\]\[[^\]\n]*\]/g,
        " ",
      )
      .replace(
        /\[\[[^[\]|\n]*\||!\[\[[^[\]\n]*\]\]|\[[!^][\w-]+\]| \^[\w-]+$/gm,
        " ",
      )
      .replace(/\{(?:[#.]|\w+=)[^{}\n]*\}|^(?:```+|~~~+|:::+) *[a-z-]*$/gm, " ")
      .replace(/<style>[^]*?(?:<\/style>|$)/g, "")
      .replace(
        /<\/?[a-zA-Z][a-z\d]*(?:\s+[\w:-]+=[^<>]*| hidden)?\s*\/?>|<\/?[A-Z]+>/g,
        " ",
      )
      .replace(/^[ >]*\d+[.)] /gm, ""),
  );
}
