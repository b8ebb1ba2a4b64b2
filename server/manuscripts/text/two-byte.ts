import iconv from "iconv-lite";
import { COMMON_CHINESE } from "./encodings.ts";

/** Each repair tries every place in its line, so both are bounded. */
const MOST_REPAIRS = 20;
const LONGEST_LINE_BYTES = 3000;

function likelihood(text: string): number {
  const common = text.match(COMMON_CHINESE)?.length ?? 0;
  // The second half of a character may look like a letter.
  const stray = /\ufffd[@-~]\P{ASCII}/u.test(text) ? 1 : 0;
  return common - stray - text.split("\ufffd").length * 2;
}

function repair(line: Buffer, encoding: string): string {
  const decode = (from: number, to?: number) =>
    iconv.decode(line.subarray(from, to), encoding);
  let best = decode(0);
  let bestScore = likelihood(best);
  for (let at = 0; at < line.length; at++) {
    const before = decode(0, at);
    if (before.includes("\ufffd")) continue;
    for (const lost of [1, 2]) {
      const text = `${before}\ufffd${decode(at + lost)}`;
      const score = likelihood(text);
      if (score > bestScore) [best, bestScore] = [text, score];
    }
  }
  return best;
}

/** In GB18030 and Big5 one bad byte puts the rest of its line out of step. This finds the step again. */
export function decodeTwoByte(bytes: Buffer, encoding: string): string {
  const lines = iconv.decode(bytes, encoding).split("\n");
  let start = 0;
  let repairs = 0;
  return lines
    .map((text) => {
      const end = bytes.indexOf("\n", start);
      const line = bytes.subarray(start, end < 0 ? undefined : end);
      start = end + 1;
      const isWorthIt =
        text.includes("\ufffd") &&
        line.length <= LONGEST_LINE_BYTES &&
        repairs++ < MOST_REPAIRS;
      return isWorthIt ? repair(line, encoding) : text;
    })
    .join("\n");
}
