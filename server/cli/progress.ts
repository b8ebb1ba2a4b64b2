import { printable } from "../core/words.ts";

const BAR_WIDTH = 24;
const CLEAR_LINE = "\r\x1b[K";

/** Only on a terminal, and on stderr, so that piped output stays clean. */
export function progressBar(total: number, stream = process.stderr) {
  const write = (text: string) => {
    if (stream.isTTY && total > 1) stream.write(CLEAR_LINE + text);
  };
  return {
    show(done: number, name = ""): void {
      const bar = "█".repeat(Math.floor((done / total) * BAR_WIDTH));
      write(
        `${bar.padEnd(BAR_WIDTH, "░")} ${Math.floor(done)} of ${total} ${printable(name)}`.trimEnd(),
      );
    },
    clear: () => void (stream.isTTY && stream.write(CLEAR_LINE)),
  };
}
