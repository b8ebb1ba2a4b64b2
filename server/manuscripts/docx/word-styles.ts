import type { Element, ParentNode } from "domhandler";
import { allNamed } from "../markup/dom.ts";
import { attribute, child, isOn, valueOf } from "./word-xml.ts";

export interface WordStyle {
  id: string;
  name: string;
  paragraph?: Element;
  run?: Element;
}

const LONGEST_LINEAGE = 20;

/** Gives a style and those that it is based on, nearest first. */
export function readStyles(root: ParentNode) {
  const defined = new Map(
    allNamed(root, "style").map((one) => [attribute(one, "styleid"), one]),
  );
  const lineages = new Map<string | undefined, WordStyle[]>();
  return (first: string | undefined): WordStyle[] => {
    const known = lineages.get(first);
    if (known) return known;
    const lineage: WordStyle[] = [];
    for (let id = first; id && lineage.length < LONGEST_LINEAGE;) {
      const style = defined.get(id);
      lineage.push({
        id,
        name: (valueOf(style, "name") ?? id).toLowerCase().replaceAll(" ", ""),
        paragraph: child(style, "ppr"),
        run: child(style, "rpr"),
      });
      id = valueOf(style, "basedon");
    }
    lineages.set(first, lineage);
    return lineage;
  };
}

/** The nearest of several sets of properties that has this one. */
export function inherited(sets: (Element | undefined)[], name: string) {
  for (const properties of sets) {
    const found = child(properties, name);
    if (found) return found;
  }
  return undefined;
}

export function headingLevelOf(own: Element | undefined, styles: WordStyle[]) {
  for (const { name, paragraph } of [{ name: "", paragraph: own }, ...styles]) {
    const level = /^heading([1-9])$/.exec(name)?.[1];
    if (level) return Math.min(6, Number(level));
    if (/^chapter(title|heading)$/.test(name)) return 1;
    const outline = Number(valueOf(paragraph, "outlinelvl"));
    if (outline >= 0) return outline < 9 ? Math.min(6, outline + 1) : undefined;
  }
  return undefined;
}

/** Word's switches, and the tags that they become. */
const SWITCHES = Object.entries({
  b: "strong",
  i: "em",
  strike: "s",
  dstrike: "s",
  u: "u",
});

/** How a run looks. Italics in both its own style and its paragraph's cancel out, as in Word. */
export function lookOf(
  own: Element | undefined,
  ofRun: WordStyle[],
  ofParagraph: WordStyle[],
) {
  const [inRun, inParagraph] = [ofRun, ofParagraph].map((styles) =>
    styles.map(({ run }) => run),
  ) as [Element[], Element[]];
  const nearest = (name: string) =>
    inherited([own, ...inRun, ...inParagraph], name);
  const toggled = (name: string) =>
    isOn(child(own, name)) ??
    !isOn(inherited(inRun, name)) !== !isOn(inherited(inParagraph, name));
  const tags = SWITCHES.filter(([name]) =>
    name === "u" ? isOn(nearest(name)) : toggled(name),
  ).map(([, tag]) => tag);
  if (ofRun[0]?.name === "emphasis" && !ofRun[0].run) tags.push("em");
  const raised = attribute(nearest("vertalign"), "val");
  if (raised === "superscript") tags.push("sup");
  if (raised === "subscript") tags.push("sub");
  return { tags, isHidden: isOn(nearest("vanish")) };
}
