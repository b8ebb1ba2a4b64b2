import { expect, test } from "vitest";
import { sentencesOf } from "./sentences.ts";

const spoken = (language, ...blocks) =>
  sentencesOf({ language, blocks }).map(({ text }) => text.trim());
const paragraph = (text, marks) => ({ type: "paragraph", text, marks });

test("a title or a quoted question does not end a sentence", () => {
  expect(
    spoken("en", paragraph("Mr. Holmes sat. “Why?” she asked. So did I. No.")),
  ).toEqual(["Mr. Holmes sat.", "“Why?” she asked.", "So did I.", "No."]);
});

test("Chinese sentences end with no space", () => {
  expect(spoken("zh", paragraph("他問：「誰？」無人答。"))).toEqual([
    "他問：「誰？」",
    "無人答。",
  ]);
});

test("footnotes and their marks are not spoken", () => {
  const note = { type: "note", id: "a", text: "A note." };
  expect(
    spoken("en", paragraph("Done.12", [["noteref", 5, 7, "a"]]), note),
  ).toEqual(["Done."]);
});

test("a very long sentence is spoken whole, in short parts", () => {
  const text = "and the road went on, ".repeat(40).trim();
  const parts = spoken("en", paragraph(text));
  expect(parts.join(" ")).toBe(text);
  expect(Math.max(...parts.map(({ length }) => length))).toBeLessThanOrEqual(
    200,
  );
});

test("struck words stand alone, kana are said for their word, and bullets and cell marks are silent", () => {
  expect(
    spoken(
      "en",
      paragraph("I love you miss the dog.", [["s", 2, 10]]),
      paragraph("私の切り札だ。", [["ruby", 2, 5, "ジョーカー"]]),
      { ...paragraph("• Rope"), item: 1 },
      { ...paragraph("HP · 40"), cells: [2, 7] },
    ),
  ).toEqual([
    "I",
    "love you",
    "miss the dog.",
    "私のジョーカーだ。",
    "Rope",
    "HP , 40",
  ]);
});

test("Arabic and Hindi sentences end at their own marks", () => {
  expect(spoken("hi", paragraph("वह आई। من هناك؟ لا أحد."))).toHaveLength(3);
});
