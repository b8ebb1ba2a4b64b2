const SAMPLE_LENGTH = 20_000;

const COMMON_WORDS = Object.entries({
  en: "the and of to was that he she it with you his her is",
  pt: "não uma um com do da em os ao ele ela você é e o que",
  es: "el los las y una con del pero él ella en que es",
  fr: "le les et une est dans il elle pas des du je",
  de: "der die das und nicht ein ich sie ist zu mit",
  it: "il di che non per gli della è sono più",
}).map(([language, words]) => [language, new Set(words.split(" "))] as const);

/** A primary language subtag, judged from the middle of the text, away from licences. */
export function detectLanguage(text: string): string {
  const start = Math.max(0, (text.length - SAMPLE_LENGTH) / 2);
  const sample = text.slice(start, start + SAMPLE_LENGTH).toLowerCase();
  const count = (letters: RegExp) => sample.match(letters)?.length ?? 0;
  const latin = count(/\p{sc=Latin}/gu);
  const han = count(/\p{sc=Han}/gu);
  if (count(/\p{sc=Hiragana}/gu) * 4 > han + latin) return "ja";
  if (count(/\p{sc=Hangul}/gu) > latin) return "ko";
  if (han * 3 > latin) return "zh";
  if (count(/\p{sc=Cyrillic}/gu) > latin) {
    return count(/[їєґ]/g) > count(/[ыэ]/g) ? "uk" : "ru";
  }
  const words = sample.match(/\p{L}+/gu) ?? [];
  const scores = COMMON_WORDS.map(([language, common]) => ({
    language,
    hits: words.filter((word) => common.has(word)).length,
  }));
  return scores.reduce((a, b) => (b.hits > a.hits ? b : a)).language;
}

const THREE_LETTER_CODES: Record<string, string> = {
  eng: "en",
  rus: "ru",
  zho: "zh",
  chi: "zh",
  por: "pt",
};

export function primarySubtag(tag: string): string | undefined {
  const primary = /^[a-z]{2,3}(?![a-z])/.exec(tag.trim().toLowerCase())?.[0];
  if (!primary || primary === "und") return undefined;
  return THREE_LETTER_CODES[primary] ?? primary;
}
