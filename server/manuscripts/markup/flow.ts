import {
  type ChildNode,
  type Element,
  hasChildren,
  isTag,
  isText,
  type ParentNode,
} from "domhandler";
import type { Block, ProseBlock } from "../../../protocol/chapter.ts";
import { isSceneBreak } from "../text/layout.ts";
import {
  headingLevel,
  isBlock,
  isFurniture,
  isStanza,
  isVerse,
  listMarker,
  marksOf,
} from "./elements.ts";
import { lineOf, localName, resolveLink, typesOf } from "./dom.ts";
import { indexNotes, type Note, type NoteIndex } from "./notes.ts";
import type { ClassMarks } from "./styles.ts";
import { type OpenMark, TextRun } from "./text-run.ts";

/** A block, and what the markup said about it. An image's `file` is still its link. */
export interface Piece {
  block: Block;
  path: string;
  /** The `epub:type`s of everything around it. */
  types: string[];
  headingLevel?: number;
  /** Whether all its text is links, as on a contents page. */
  linked?: boolean;
}

interface Scope {
  path: string;
  types: string[];
  blockType: ProseBlock["type"];
  marks: OpenMark[];
  headingLevel?: number;
  /** What a block element does: start a block, a line of this one, or neither. */
  boundary: "block" | "line" | "space";
  preformatted?: boolean;
  inLink?: boolean;
}

/** Turns markup into one run of blocks, and remembers where each link target fell. */
export class Flow {
  readonly pieces: Piece[] = [];
  readonly positions = new Map<string, number>();
  private readonly run = new TextRun();
  private readonly listLengths = new Map<ParentNode | null, number>();
  private marker = "";
  private linked = true;

  constructor(
    private readonly notes: NoteIndex,
    private readonly classes: ClassMarks,
  ) {}

  add(path: string, nodes: ChildNode[], types: string[] = []): void {
    const scope: Scope = {
      path,
      types,
      blockType: "paragraph",
      marks: [],
      boundary: "block",
    };
    this.positions.set(path, this.pieces.length);
    for (const node of nodes) this.visit(node, scope);
    this.endBlock(scope);
  }

  private visit(node: ChildNode, scope: Scope): void {
    if (isText(node)) this.write(node.data, scope);
    else if (isTag(node)) this.visitElement(node, scope);
    else if (hasChildren(node)) this.visitChildren(node, scope);
  }

  private visitChildren(parent: ParentNode, scope: Scope): void {
    for (const child of parent.children) this.visit(child, scope);
  }

  private visitElement(element: Element, outer: Scope): void {
    if (this.notes.lifted.has(element)) return;
    const { attribs } = element;
    const name = localName(element);
    const types = typesOf(element);
    const block = isBlock(element);
    if (block) this.crossBoundary(outer);
    const id = attribs.id ?? attribs.name;
    if (id) this.positions.set(`${outer.path}#${id}`, this.pieces.length);
    if (isFurniture(element, types)) return;
    // A link back that has words in it, such as "Line 20", is part of the note.
    const isBacklink = this.notes.backlinks.has(element);
    if (isBacklink && !/\p{L}{2}.*\d/u.test(lineOf(element))) return;

    const scope = this.scopeInside(element, types, outer);
    const note = this.notes.citations.get(element);
    if (note) return this.cite(note, lineOf(element), scope);
    if (name === "br") return this.run.breakLine();
    if (name === "hr") return this.addBlock({ type: "break" }, outer);
    if (name === "img" || name === "image")
      return this.addImage(element, outer);
    if (name === "td" || name === "th") this.run.separate(" · ");
    if (name === "li") this.startItem(element);
    if (name === "q") this.write("“", scope);
    this.visitChildren(element, scope);
    if (name === "q") this.write("”", scope);
    if (name === "li") this.marker = "";
    if (block) this.crossBoundary({ ...scope, boundary: outer.boundary });
  }

  private scopeInside(element: Element, types: string[], outer: Scope): Scope {
    const { name } = element;
    const scope = { ...outer };
    const marks = marksOf(element, this.classes).map((kind) => ({ kind }));
    if (marks.length) scope.marks = [...outer.marks, ...marks];
    if (name === "a" && element.attribs.href) scope.inLink = true;
    if (name === "td" || name === "th") {
      // A cell of many paragraphs is page layout, not data.
      const paragraphs = element.children.filter(isTag).filter(isBlock);
      if (paragraphs.length <= 1) scope.boundary = "space";
    }
    if (!isBlock(element)) return scope;

    if (types.length) scope.types = [...outer.types, ...types];
    if (name === "pre") scope.preformatted = true;
    const level = headingLevel(element);
    if (level) {
      scope.blockType = "heading";
      scope.headingLevel = level;
    } else if (isVerse(element, types) || outer.blockType === "verse") {
      scope.blockType = "verse";
      if (scope.boundary === "block" && isStanza(element)) {
        scope.boundary = "line";
      }
    } else if (name === "blockquote" || types.includes("epigraph")) {
      scope.blockType = "quote";
    }
    return scope;
  }

  private write(text: string, scope: Scope): void {
    if (text.trim()) {
      if (!scope.inLink) this.linked = false;
      if (this.marker) this.run.write(this.marker, []);
      this.marker = "";
    }
    if (!scope.preformatted) return this.run.write(text, scope.marks);
    for (const part of text.split(/(\n\s*\n|\n)/)) {
      if (part === "\n") this.run.breakLine();
      else if (part.startsWith("\n")) this.endBlock(scope);
      else this.run.write(part, scope.marks);
    }
  }

  private startItem(item: Element): void {
    const position = this.listLengths.get(item.parent) ?? 0;
    this.listLengths.set(item.parent, position + 1);
    this.marker = listMarker(item, position);
  }

  private cite(note: Note, label: string, scope: Scope): void {
    const marks = scope.marks.filter(({ kind }) => kind !== "sup");
    this.run.write(label || "*", [
      ...marks,
      { kind: "noteref", noteId: note.id },
    ]);
  }

  private addImage({ attribs }: Element, scope: Scope): void {
    const href = attribs.src ?? attribs["xlink:href"] ?? attribs.href;
    const alt = attribs.alt?.trim() ?? "";
    // A drop capital or a rare character, drawn because no font had it.
    if (/^\p{L}$/u.test(alt)) return this.write(alt, scope);
    if (!href) return;
    const file = resolveLink(scope.path, href);
    this.addBlock({ type: "image", file, alt, width: 0, height: 0 }, scope);
  }

  private addBlock(block: Block, scope: Scope): void {
    this.endBlock(scope);
    this.pieces.push({ block, path: scope.path, types: scope.types });
  }

  private crossBoundary(scope: Scope): void {
    if (scope.boundary === "block") this.endBlock(scope);
    else if (scope.boundary === "line") this.run.breakLine();
    else this.run.write(" ", []);
  }

  private endBlock({ path, types, blockType, headingLevel }: Scope): void {
    const content = this.run.take();
    const { linked } = this;
    this.linked = true;
    if (!content) return;
    const block: Block =
      isSceneBreak(content.text) && !content.marks?.some((mark) => mark[3])
        ? { type: "break" }
        : { type: blockType, ...content };
    this.pieces.push({ block, path, types, headingLevel, linked });
  }
}

export function blocksOfFragment(fragment: ParentNode): Block[] {
  const flow = new Flow(indexNotes([]), new Map());
  flow.add("", fragment.children);
  return flow.pieces.map((piece) => piece.block);
}
