import iconv from "iconv-lite";

const SAMPLE_BYTES = 64 * 1024;
/** Below this share of likely characters, no encoding fits. */
const LEAST_FIT = 0.3;

const RUSSIAN_WORDS = /(?<![^\s\p{P}])[А-ЯЁ]?[а-яё]+(?![^\s\p{P}\d])/gu;
export const COMMON_CHINESE =
  /[\u3000，。．、：！？“”「」的一是了不在有人我他她你这這中大来來上个個到说說们們为為子和地出道也时時年得就那要下以生会會自着著去之过過家对對可里裡后後小么麼心多天而能好都然没沒日于起还還成事只作当當想看见見第章回]/g;

/** What text in each encoding is full of, and the share of its non-ASCII characters that this covers. */
const SIGNS: [encoding: string, likely: RegExp, share: number][] = [
  [
    "windows-1252",
    /(?<!\P{ASCII})[À-ÖØ-öø-üŒœ‘’“”„–—…«»ºª§°£€¡¿©•\u00a0]{1,3}(?!\P{ASCII})/gu,
    1,
  ],
  ["windows-1251", RUSSIAN_WORDS, 0.9],
  ["koi8-r", RUSSIAN_WORDS, 0.9],
  ["cp866", RUSSIAN_WORDS, 0.9],
  ["gb18030", COMMON_CHINESE, 0.4],
  ["big5", COMMON_CHINESE, 0.4],
  ["shift_jis", /[ぁ-ん、。「」]/g, 0.6],
  ["euc-kr", /[이다는의에을를가하고지한그은서로기도나었있]/g, 0.4],
];

export function countNonAscii(text: string): number {
  return text.replace(/\p{ASCII}+/gu, "").length;
}

/** For text that is not Unicode: the encoding under which it looks most like a language. */
export function guessLegacyEncoding(bytes: Buffer): string | undefined {
  // Starting at a line keeps two-byte characters whole, and skips an English licence.
  const firstHigh = bytes.findIndex((byte) => byte > 0x7f);
  const start = bytes.lastIndexOf("\n", firstHigh) + 1;
  const sample = bytes.subarray(start, firstHigh + SAMPLE_BYTES);
  const fits = SIGNS.map(([encoding, likely, share]) => {
    const text = iconv.decode(sample, encoding);
    const expected = countNonAscii(text) * share;
    const found = text.match(likely)?.join("").length ?? 0;
    const broken = text.split("\ufffd").length - 1;
    return { encoding, fit: Math.min(1, (found - broken) / expected) };
  });
  const best = fits.reduce((a, b) => (b.fit > a.fit ? b : a));
  return best.fit >= LEAST_FIT ? best.encoding : undefined;
}

/** By its byte order mark or, with none, by the order in which spaces and line ends appear. */
export function guessUtf16(bytes: Buffer): string | undefined {
  const mark = bytes.toString("hex", 0, 2);
  if (mark === "fffe") return "utf-16le";
  if (mark === "feff") return "utf-16be";
  const head = bytes.subarray(0, 4096);
  if (!head.includes(0)) return undefined;
  const [best] = ["utf-16le", "utf-16be"]
    .map((encoding) => {
      const text = iconv.decode(head, encoding);
      const count = (pattern: RegExp) => text.match(pattern)?.length ?? 0;
      const isText = count(/[^\P{C}\r\n\t]/gu) <= text.length / 100;
      return { encoding, spaces: isText ? count(/[ \r\n，。]/g) : 0 };
    })
    .sort((a, b) => b.spaces - a.spaces);
  // Read as UTF-16, single-byte text has no spaces at all.
  return best?.spaces ? best.encoding : undefined;
}
