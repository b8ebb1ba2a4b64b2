import { isUtf8 } from "node:buffer";
import iconv from "iconv-lite";
import type { Hints } from "../manuscript.ts";
import { decodeText } from "../text/decode.ts";

/** Converters re-encode to Unicode and leave the old declaration behind, so it comes second. */
export function decodeMarkupText(
  bytes: Buffer,
  hints: Hints,
  warnings: string[],
): string {
  const head = bytes.toString("latin1", 0, 1024);
  const declared = /(?:encoding|charset)=["']?([\w-]+)/i.exec(head)?.[1] ?? "";
  const believed =
    !/^utf/i.test(declared) && iconv.encodingExists(declared) && !isUtf8(bytes);
  // The operator may have had to overrule that declaration before.
  const said = believed && !hints.formerEncoding ? declared : undefined;
  return decodeText(bytes, warnings, {
    ...hints,
    encoding: hints.encoding ?? said,
  });
}
