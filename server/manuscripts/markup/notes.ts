import { type Element, isTag, type ParentNode } from "domhandler";
import { findAll, findOne, nextElementSibling } from "domutils";
import { fileOf, lineOf, resolveLink, typesOf } from "./dom.ts";

export interface Page {
  path: string;
  body: ParentNode;
}

export interface Note {
  id: string;
  path: string;
  elements: Element[];
}

export interface NoteIndex {
  /** The note that each citing link leads to. */
  citations: Map<Element, Note>;
  /** Cited notes, which are left out of the running text. */
  lifted: Set<Element>;
  /** Links from a note back to its citation. */
  backlinks: Set<Element>;
}

const NOTE_TYPES = ["footnote", "endnote", "rearnote", "note"];
const NOTE_BLOCKS = ["p", "li", "div", "aside", "dd", "dt", "td"];
const MARKER = /^[[({]?(\d{1,4}|[*†‡§]+|[a-z]|[①-⑳]|[注註]\d*)[\])}]?\.?$/i;

const hasType = (element: Element, types: string[]) =>
  typesOf(element).some((type) => types.includes(type));

/** `pages` are in reading order, since a citation comes before its note. */
export function indexNotes(pages: Page[], offSpine: Page[] = []): NoteIndex {
  const targets = new Map<string, Element>();
  const order = new Map<Element, number>();
  const links: { anchor: Element; link: string; cites: boolean }[] = [];
  for (const page of [...pages, ...offSpine]) {
    const { path, body } = page;
    const cites = !offSpine.includes(page);
    const isLinked = ({ attribs }: Element) =>
      Boolean(attribs.id ?? attribs.name ?? attribs.href);
    for (const element of findAll(isLinked, body.children)) {
      const { id, name, href } = element.attribs;
      order.set(element, order.size);
      if (id ?? name) targets.set(`${path}#${id ?? name}`, element);
      if (href)
        links.push({ anchor: element, link: resolveLink(path, href), cites });
    }
  }

  const index: NoteIndex = {
    citations: new Map(),
    lifted: new Set(),
    backlinks: new Set(),
  };
  const notes = new Map<Element, Note>();
  const linkOf = new Map(links.map(({ anchor, link }) => [anchor, link]));
  for (const { anchor, link } of links.filter(({ cites }) => cites)) {
    const target = targets.get(link);
    if (!target || index.backlinks.has(anchor)) continue;
    const block = noteAround(target);
    if (!block || contains(block, anchor)) continue;
    const inside = findAll((e) => linkOf.has(e), block.children);
    const back = inside.filter((candidate) => {
      const to = targets.get(linkOf.get(candidate) ?? "");
      return to && (contains(to, anchor) || to.parent === anchor.parent);
    });
    const declared = hasType(anchor, ["noteref"]) || hasType(block, NOTE_TYPES);
    const looksCited =
      MARKER.test(lineOf(anchor)) &&
      order.get(anchor)! < order.get(target)! &&
      isWithinSentence(anchor) &&
      !findOne(({ name }) => /^h\d$/.test(name), block.children) &&
      (back.length > 0 || isRaised(anchor) || /note|fn/i.test(link));
    if (hasType(anchor, ["backlink"]) || !(declared || looksCited)) continue;

    const note = notes.get(block) ?? {
      id: `n${notes.size + 1}`,
      path: fileOf(link),
      elements: withDefinition(block),
    };
    notes.set(block, note);
    index.citations.set(anchor, note);
    for (const element of note.elements) index.lifted.add(element);
    for (const element of back) index.backlinks.add(element);
  }
  return index;
}

function lineage(element: Element): Element[] {
  const { parent } = element;
  return parent && isTag(parent) ? [element, ...lineage(parent)] : [element];
}

function contains(outer: Element, inner: Element): boolean {
  return lineage(inner).includes(outer);
}

function noteAround(target: Element): Element | undefined {
  const around = lineage(target);
  const block =
    around.find((element) => hasType(element, NOTE_TYPES)) ??
    around.find((element) => NOTE_BLOCKS.includes(element.name));
  if (!block || lineOf(block)) return block;
  // An empty anchor may stand in a paragraph of its own, just above the note.
  const next = nextElementSibling(block);
  return next && NOTE_BLOCKS.includes(next.name) ? next : undefined;
}

function withDefinition(block: Element): Element[] {
  const next = nextElementSibling(block);
  return block.name === "dt" && next ? [block, next] : [block];
}

function isRaised(anchor: Element): boolean {
  return [anchor.parent, ...anchor.children].some(
    (node) => node && isTag(node) && node.name === "sup",
  );
}

/** A number alone in its paragraph is an entry of a contents page. */
function isWithinSentence(anchor: Element): boolean {
  const block = lineage(anchor).find(
    ({ name }) => NOTE_BLOCKS.includes(name) || /^h\d$/.test(name),
  );
  return /\p{L}{2}/u.test(lineOf(block));
}
