import { isUtf8 } from "node:buffer";
import iconv from "iconv-lite";
import { MAX_TEXT_BYTES, megabytes } from "../limits.ts";
import { type Hints, ManuscriptError } from "../manuscript.ts";
import { countNonAscii, guessLegacyEncoding, guessUtf16 } from "./encodings.ts";
import { decodeTwoByte } from "./two-byte.ts";

const REPLACEMENT = "\ufffd";
/** An encoding judged from fewer characters than this is only a guess. */
const SURE_CHARACTERS = 4;

/** Returns text with "\n" line ends and no byte order mark. */
export function decodeText(
  bytes: Buffer,
  warnings: string[],
  hints: Hints = {},
): string {
  if (bytes.length > MAX_TEXT_BYTES) {
    throw new ManuscriptError(
      `The text is ${megabytes(bytes.length)}; the limit is ${megabytes(MAX_TEXT_BYTES)}.`,
    );
  }
  const name = hints.encoding ?? detectEncoding(bytes, warnings, hints);
  if (!iconv.encodingExists(name)) {
    throw new ManuscriptError(
      `"${String(name)}" is not a known encoding. Try one such as utf-8, gb18030 or windows-1251.`,
    );
  }
  const decoded = /^(gb|big5)/i.test(name)
    ? decodeTwoByte(bytes, name)
    : iconv.decode(bytes, name);
  const text = decoded.replace(/\r+\n|[\r\u0085\u2028\u2029]/g, "\n");
  return mendBadBytes(text, warnings)
    .replace(/[^\P{Cc}\n\t]|\ufeff/gu, "")
    .normalize("NFC");
}

function detectEncoding(
  bytes: Buffer,
  warnings: string[],
  { formerEncoding, onGuess }: Hints,
): string {
  const utf16 = guessUtf16(bytes);
  if (utf16) return utf16;
  const head = bytes.subarray(0, 4096);
  if (head.filter((byte) => byte < 9).length > 1 + head.length / 100) {
    throw new ManuscriptError(
      "The file is binary. If it is text, name its encoding with --encoding.",
    );
  }
  if (isUtf8(bytes)) return "utf-8";

  const asUtf8 = joinReplacements(bytes.toString("utf8"));
  const bad = asUtf8.split(REPLACEMENT).length - 1;
  const sound = countNonAscii(asUtf8) - bad;
  // Other encodings form valid UTF-8 only by chance, so their errors rival their successes.
  if (sound > 0 && bad <= 1 + sound / 10) return "utf-8";
  if (formerEncoding && !/^utf/i.test(formerEncoding)) return formerEncoding;
  const guess = guessLegacyEncoding(bytes);
  if (!guess && bad <= SURE_CHARACTERS) return "utf-8";
  if (!guess) {
    throw new ManuscriptError(
      "The text's encoding is not recognised. Name it with --encoding, or save the file as UTF-8.",
    );
  }
  if (bad < SURE_CHARACTERS) {
    warnings.push(
      `The text was read as ${guess}, on little evidence. If letters look wrong, set --encoding.`,
    );
  }
  onGuess?.(guess);
  return guess;
}

/** A broken multi-byte character decodes as several replacements. */
function joinReplacements(text: string): string {
  return text.replace(/\ufffd{1,3}/g, REPLACEMENT);
}

function mendBadBytes(text: string, warnings: string[]): string {
  const first = text.indexOf(REPLACEMENT);
  if (first < 0) return text;
  const mended = joinReplacements(text);
  const bad = mended.split(REPLACEMENT).length - 1;
  const line = text.slice(0, first).split("\n").length;
  warnings.push(
    bad === 1
      ? `A bad byte on line ${line} became ${REPLACEMENT}.`
      : `${bad} bad bytes became ${REPLACEMENT}, the first on line ${line}.`,
  );
  return mended;
}
