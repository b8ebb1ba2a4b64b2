import type { Mark, MarkKind } from "../../../protocol/chapter.ts";

export interface OpenMark {
  kind: MarkKind;
  noteId?: string;
}

/** Gathers one block's text, collapsing white space as a browser does and keeping marks true. */
export class TextRun {
  private text = "";
  private marks: Mark[] = [];
  /** White space that counts only if more text follows. */
  private gap = "";

  get isEmpty(): boolean {
    return this.text === "";
  }

  write(source: string, open: OpenMark[]): void {
    const collapsed = source.replace(/[ \t\r\n\f]{2,}|[\t\r\n\f]/g, " ");
    if (collapsed.startsWith(" ")) this.gap ||= " ";
    const atLineStart = this.isEmpty || this.gap.includes("\n");
    const words = atLineStart
      ? collapsed.trimStart().replace(/ $/, "")
      : collapsed.replace(/^ | $/g, "");
    if (!words) return;
    const previousEnd = this.text.length;
    if (!this.isEmpty) this.text += this.gap;
    const start = this.text.length;
    this.text += words;
    this.gap = collapsed.endsWith(" ") ? " " : "";
    for (const { kind, noteId } of open) {
      const last = this.marks.findLast((m) => m[0] === kind && m[3] === noteId);
      const end = this.text.length;
      if (last && last[2] >= previousEnd) last[2] = end;
      else if (noteId) this.marks.push([kind, start, end, noteId]);
      else this.marks.push([kind, start, end]);
    }
  }

  breakLine(): void {
    this.gap = "\n";
  }

  /** Puts `separator` before the next text, unless that starts a line. */
  separate(separator: string): void {
    if (this.gap !== "\n") this.gap = separator;
  }

  /** Returns what was gathered, if anything, and starts afresh. */
  take(): { text: string; marks?: Mark[] } | undefined {
    const text = this.text.trimEnd();
    const marks = this.marks.filter(([, start]) => start < text.length);
    for (const mark of marks) mark[2] = Math.min(mark[2], text.length);
    this.text = this.gap = "";
    this.marks = [];
    if (!text) return undefined;
    return marks.length ? { text, marks } : { text };
  }
}
