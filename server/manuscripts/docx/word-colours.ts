import type { Element, ParentNode } from "domhandler";
import { allNamed, firstNamed } from "../markup/dom.ts";
import { inherited, type WordStyle } from "./word-styles.ts";
import { attribute, child, isOn } from "./word-xml.ts";

/** Word's colours as HTML, which says whether they hide a text. */

type Sets = (Element | undefined)[];

const BACKDROP = " data-backdrop";

function colourOf(value = ""): string | undefined {
  return /^[\da-f]{6}$/i.test(value) ? `#${value}` : undefined;
}

export function shadingOf(sets: Sets): string | undefined {
  const shading = inherited(sets, "shd");
  const pattern = attribute(shading, "val") ?? "clear";
  if (pattern === "nil") return undefined;
  if (pattern === "clear") return colourOf(attribute(shading, "fill"));
  return pattern === "solid"
    ? (colourOf(attribute(shading, "color")) ?? "black")
    : "pattern";
}

export function inRunColours(sets: Sets, html: string): string {
  const marker = inherited(sets, "highlight");
  const highlight =
    isOn(marker) && /^\w+$/.exec(attribute(marker, "val") ?? "")?.[0];
  const paper = highlight || shadingOf(sets);
  // Automatic text turns white on dark shading, but not under a highlight.
  const ink =
    colourOf(attribute(inherited(sets, "color"), "val")) ??
    (highlight && "black");
  if (!ink && !paper) return html;
  const isOutlined = ["outline", "shadow", "emboss", "imprint", "glow"].some(
    (effect) => isOn(inherited(sets, effect)),
  );
  const css = [ink && `color:${ink}`, paper && `background:${paper}`];
  return `<span style="${css.filter(Boolean).join(";")}"${isOutlined ? BACKDROP : ""}>${html}</span>`;
}

/** The attributes of a table, row or cell. A table's style may shade any of its cells. */
export function tableColours(element: Element, styles: WordStyle[]): string {
  const paper = shadingOf([child(element, "tcpr"), child(element, "tblpr")]);
  const isStyled = styles.some(
    ({ name }) => !/^(tablegrid|normaltable|tablenormal)$/.test(name),
  );
  return (paper ? ` bgcolor="${paper}"` : "") + (isStyled ? BACKDROP : "");
}

/** The page may have a colour of its own, or a shape behind its text. */
export function onPageColour(document: ParentNode, html: string): string {
  const root = firstNamed(document, "document");
  const paper = colourOf(attribute(child(root, "background"), "color"));
  const hasBackdrop =
    html.includes('<span style="color:') &&
    allNamed(document, "anchor").some((shape) =>
      /^(1|true)$/.test(attribute(shape, "behinddoc") ?? ""),
    );
  return paper || hasBackdrop
    ? `<body${paper ? ` bgcolor="${paper}"` : ""}${hasBackdrop ? BACKDROP : ""}>${html}</body>`
    : html;
}
