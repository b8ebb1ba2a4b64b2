import { type Block, blockText } from "../../../protocol/chapter.ts";
import { wordsFor } from "../languages/heading-words.ts";

const LABEL = new RegExp(
  `^[[(【（]?(?:${wordsFor("authorNote")})\\s*(?:$|[:：\\]】—–]|- )`,
  "iu",
);
/** A note with no line under it is taken to be no longer than this, in blocks. */
const LONGEST_NOTE = 6;

/** Sets apart a labelled note, such as "A/N: …", at either end of a chapter. */
export function markAuthorNotes(blocks: Block[]): void {
  const end = blocks.findLastIndex(({ type }) => type !== "note") + 1;
  let storyStart = 0;
  for (let at = 0; at < end; at++) {
    const isNearEnd = end - at <= LONGEST_NOTE;
    if (at > storyStart && !isNearEnd) continue;
    const text = blockText(blocks[at]!);
    const label = LABEL.exec(text)?.[0];
    if (!label) continue;
    const after = blocks.slice(at + 1, Math.min(end, at + 1 + LONGEST_NOTE));
    const quoted = after.findIndex(({ type }) => type !== "quote");
    const ruled = after.findIndex(({ type }) => type === "break");
    let more = after.length;
    if (quoted > 0) more = quoted;
    else if (ruled >= 0) more = ruled;
    else if (at === storyStart) more = label === text ? 1 : 0;
    for (const block of blocks.slice(at, Math.min(end, at + 1 + more)))
      if ("text" in block && block.type !== "note") block.inset = "author";
    if (at === storyStart) storyStart = at + 1 + more;
    at += more;
  }
}
