/** How a text file was typed. */
export interface Layout {
  /** The column at which lines were broken, if they were. */
  wrapWidth?: number;
  /** Whether blank lines, not line ends alone, part the paragraphs. */
  spaced: boolean;
}

export const WIDE = /[\u2e80-\u9fff\uf900-\ufaff\ufe30-\ufe6f\uff00-\uffef]/;
const ALL_WIDE = new RegExp(WIDE, "g");
const MAX_WRAP_WIDTH = 135;
const MIN_WRAP_WIDTH = 30;
const MIN_WRAPPED_LINES = 20;
const SAMPLE_LINES = 4000;

export function columns(line: string): number {
  return line.length * 2 - line.replace(ALL_WIDE, "").length;
}

export function endsSentence(line: string): boolean {
  return /[.!?…:؟।。．！？："”»」』][)）’'_*\]]*$/.test(line);
}

export function isSceneBreak(line: string): boolean {
  return (
    line.length < MAX_WRAP_WIDTH * 2 &&
    /^\s*(?:(?:[*=_~#•·※＊＝～—–―－+\u2500-\u257f\u25a0-\u25ff☆★\u2720-\u2767-]\s*){3,}|(?:[*＊⁂§#~◇◆❖❦❧✦✧]\s*){1,2}|[-~]*(?:o0o|oOo|0o0|xXx)[-~]*)$/.test(
      line,
    )
  );
}

/** Undoes a conversion that put a blank line after every line of a hard-wrapped text. */
export function singleSpaced(lines: string[]): string[] {
  const doubled = lines.every((line, i) => !line || !lines[i + 1]);
  if (!doubled) return lines;
  const goingOn = lines.filter(
    (line) => columns(line) > MIN_WRAP_WIDTH && !endsSentence(line),
  );
  const wrapped =
    goingOn.length > MIN_WRAPPED_LINES && measureLayout(lines).wrapWidth;
  return wrapped ? lines.filter((line, i) => line || !lines[i - 1]) : lines;
}

/** `lines` have no trailing space. */
export function measureLayout(lines: string[]): Layout {
  const start = Math.max(0, Math.floor((lines.length - SAMPLE_LINES) / 2));
  const sample = lines.slice(start, start + SAMPLE_LINES);
  const filled = sample.filter(Boolean);
  const widths = filled.map(columns).sort((a, b) => a - b);
  const width = widths[Math.floor(widths.length * 0.9)] ?? 0;
  const full = filled.filter((line) => columns(line) >= width * 0.8);
  const brokenMidSentence = full.filter((line) => !endsSentence(line));
  const wrapped =
    width >= MIN_WRAP_WIDTH &&
    width <= MAX_WRAP_WIDTH &&
    brokenMidSentence.length * 2 >= full.length;
  const gaps = sample.filter((line, i) => !line && sample[i - 1]).length;
  return {
    wrapWidth: wrapped ? width : undefined,
    spaced: gaps > filled.length * (wrapped ? 0.08 : 0.6),
  };
}
