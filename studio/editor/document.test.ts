import { getSchema } from "@tiptap/core";
import { expect, test } from "vitest";
import { countWords, toBlocks, toDocument } from "./document.ts";
import { EXTENSIONS } from "./schema.ts";

test("every kind of block and mark comes through the editor unchanged", () => {
  const blocks = [
    { type: "heading", text: "Dawn", centered: true },
    {
      type: "paragraph",
      text: "One two three1",
      marks: [
        ["em", 0, 7],
        ["strong", 4, 13],
        ["noteref", 13, 14, "n"],
      ],
    },
    {
      type: "paragraph",
      text: "人人 x",
      marks: [
        ["ruby", 0, 1, "rén"],
        ["ruby", 1, 2, "rén"],
        ["link", 3, 4, "https://example.com"],
      ],
    },
    { type: "verse", text: "Line\nand line", marks: [["u", 2, 8]] },
    { type: "quote", text: "Thanks", inset: "author" },
    { type: "paragraph", text: "• Item", item: 2 },
    {
      type: "paragraph",
      text: "HP · 10",
      cells: [0, 2, 2, 7],
      widths: [1, 2, 1, 1],
      marks: [["sup", 5, 7]],
    },
    { type: "break" },
    {
      type: "image",
      file: "0123456789abcdef.webp",
      alt: "A map",
      width: 4,
      height: 3,
    },
    { type: "note", id: "n", text: "A note" },
  ];
  const doc = getSchema(EXTENSIONS).nodeFromJSON(toDocument(blocks));
  doc.check();
  expect(toBlocks(doc.toJSON())).toEqual(blocks);
});

test("words are counted in any script", () => {
  expect(countWords("It’s late—very late … 很晚了")).toBe(7);
});
