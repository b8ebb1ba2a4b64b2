import type { Block, Mark, NoteBlock } from "../../../protocol/chapter.ts";
import { Flow } from "./flow.ts";
import type { Note, NoteIndex } from "./notes.ts";
import type { ClassMarks } from "./styles.ts";

/** Returns a function that gives the notes cited in some blocks, and in those notes. */
export function noteFinder(index: NoteIndex, classes: ClassMarks) {
  const notes = new Map([...index.citations.values()].map((n) => [n.id, n]));
  return (blocks: Block[]): Block[] => {
    const ids = new Set(blocks.flatMap(citedIds));
    const found: Block[] = [];
    // A Set's iterator also visits the ids added on the way.
    for (const id of ids) {
      const rendered = render(notes.get(id)!, index, classes);
      found.push(...rendered);
      for (const cited of rendered.flatMap(citedIds)) ids.add(cited);
    }
    // Notes end a chapter, so their pictures go before them.
    return found.sort((a, b) => +(a.type === "note") - +(b.type === "note"));
  };
}

function citedIds(block: Block): string[] {
  const marks = "marks" in block ? (block.marks ?? []) : [];
  return marks.flatMap((mark) => mark[3] ?? []);
}

function render(note: Note, index: NoteIndex, classes: ClassMarks): Block[] {
  const flow = new Flow(index, classes);
  for (const element of note.elements) flow.add(note.path, element.children);
  const blocks = flow.pieces.map((piece) => piece.block);
  const joined: NoteBlock = { type: "note", id: note.id, text: "" };
  for (const block of blocks) {
    if (!("text" in block)) continue;
    if (joined.text) joined.text += "\n";
    for (const mark of block.marks ?? []) {
      const moved: Mark = [...mark];
      moved[1] += joined.text.length;
      moved[2] += joined.text.length;
      (joined.marks ??= []).push(moved);
    }
    joined.text += block.text;
  }
  return [...blocks.filter((block) => block.type === "image"), joined];
}
