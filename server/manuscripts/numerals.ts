const ROMAN = /^M{0,3}(CM|CD|D?C{0,3})(XC|XL|L?X{0,3})(IX|IV|V?I{0,3})$/;
const ROMAN_DIGITS = new Map(
  Object.entries({ I: 1, V: 5, X: 10, L: 50, C: 100, D: 500, M: 1000 }),
);

function romanNumber(text: string): number | undefined {
  // Russian typists reach for the Cyrillic letters that look the same.
  const upper = text.toUpperCase().replaceAll("Х", "X").replaceAll("І", "I");
  if (!upper || !ROMAN.test(upper)) return undefined;
  const values = [...upper].map((letter) => ROMAN_DIGITS.get(letter) ?? 0);
  return values.reduce(
    (sum, value, i) => sum + (value < (values[i + 1] ?? 0) ? -value : value),
    0,
  );
}

const CHINESE_DIGITS =
  "零〇○Ｏ 一壹 二两兩贰貳 三叁參 四肆 五伍 六陆陸 七柒 八捌 九玖".split(" ");
const CHINESE_UNITS = ["十拾", "百佰", "千仟", "万萬"];
export const CHINESE_NUMERALS = [...CHINESE_DIGITS, ...CHINESE_UNITS].join("");

/** Reads both 一百零八 and the digit-by-digit 一○八. */
export function chineseNumber(text: string): number {
  let total = 0;
  let digits = 0;
  for (const character of text) {
    const unit = CHINESE_UNITS.findIndex((set) => set.includes(character));
    if (unit < 0) {
      const digit = CHINESE_DIGITS.findIndex((set) => set.includes(character));
      digits = digits * 10 + digit;
    } else {
      total += (digits || 1) * 10 ** (unit + 1);
      digits = 0;
    }
  }
  return total + digits;
}

/** Each list counts 1 to 19, then the tens from 20 to 100. */
const COUNTING_WORDS = [
  "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred",
  "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth thirtieth fortieth fiftieth sixtieth seventieth eightieth ninetieth hundredth",
  "один два три четыре пять шесть семь восемь девять десять одиннадцать двенадцать тринадцать четырнадцать пятнадцать шестнадцать семнадцать восемнадцать девятнадцать двадцать тридцать сорок пятьдесят шестьдесят семьдесят восемьдесят девяносто сто",
  "перв~ втор~ третья|третий четверт~ пят~ шест~ седьм~ восьм~ девят~ десят~ одиннадцат~ двенадцат~ тринадцат~ четырнадцат~ пятнадцат~ шестнадцат~ семнадцат~ восемнадцат~ девятнадцат~ двадцат~ тридцат~ сороков~ пятидесят~ шестидесят~ семидесят~ восьмидесят~ девяност~ сот~",
  "um|uma dois|duas tres quatro cinco seis sete oito nove dez onze doze treze catorze|quatorze quinze dezesseis|dezasseis dezessete|dezassete dezoito dezenove|dezanove vinte trinta quarenta cinquenta sessenta setenta oitenta noventa cem|cento",
  "primeir~ segund~ terceir~ quart~ quint~ sext~ setim~ oitav~ non~ decim~ undecim~ duodecim~ - - - - - - - vigesim~ trigesim~ quadragesim~ quinquagesim~ sexagesim~ septuagesim~ octogesim~ nonagesim~ centesim~",
];
const GENDER_ENDINGS = ["ая", "ый", "ой", "o", "a"];

const fold = (word: string) =>
  word.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "");

const WORD_VALUES = new Map(
  COUNTING_WORDS.flatMap((list) =>
    list.split(" ").flatMap((forms, i) =>
      forms
        .split("|")
        .flatMap((form) => GENDER_ENDINGS.map((end) => form.replace("~", end)))
        .map((form) => [fold(form), i < 19 ? i + 1 : (i - 17) * 10] as const),
    ),
  ),
);

/** "Twenty-One" or "Twenty-First", up to 999. */
export function englishWords(
  number: number,
  form: "cardinal" | "ordinal",
): string {
  const words = COUNTING_WORDS[form === "cardinal" ? 0 : 1]!.split(" ");
  const rest = number > 100 ? number % 100 : number > 20 ? number % 10 : 0;
  if (rest) {
    const round = englishWords(number - rest, "cardinal");
    return `${round}${number > 100 ? " " : "-"}${englishWords(rest, form)}`;
  }
  const word =
    words[number < 20 ? number - 1 : Math.min(number, 100) / 10 + 17]!;
  const hundreds =
    number < 100 ? "" : `${englishWords(number / 100, "cardinal")} `;
  return hundreds + word.charAt(0).toUpperCase() + word.slice(1);
}

export interface LeadingNumber {
  value: number;
  notation: "arabic" | "roman" | "words";
  rest: string;
}

/** The number that `text` starts with: 12, 130.1, XII, Twenty-One, девятая, vinte e um. */
export function leadingNumber(text: string): LeadingNumber | undefined {
  const digits = /^(\d{1,5}(?:\.\d{1,2})?)[ºª°]?(?![\p{L}\d])/u.exec(text);
  if (digits) {
    const rest = text.slice(digits[0].length);
    return { value: Number(digits[1]), notation: "arabic", rest };
  }
  const word = /^\p{L}+(?![\p{L}'’])/u.exec(text)?.[0] ?? "";
  const value = romanNumber(word);
  if (value) return { value, notation: "roman", rest: text.slice(word.length) };
  return spelledNumber(text);
}

function spelledNumber(text: string): LeadingNumber | undefined {
  const nextWord = /(?:^|[ -](?:and |e )?)(\p{L}+)/iuy;
  let value = 0;
  let end = 0;
  let room = Infinity;
  for (let match; (match = nextWord.exec(text)); end = nextWord.lastIndex) {
    const term = WORD_VALUES.get(fold(match[1] ?? ""));
    if (term === 100 && value < 10) value = (value || 1) * 100;
    else if (term !== undefined && term < room) value += term;
    else break;
    room = term === 100 ? 100 : term % 10 === 0 ? 10 : 0;
  }
  return value
    ? { value, notation: "words", rest: text.slice(end) }
    : undefined;
}
