import { expect, test } from "vitest";
import { parseHeading } from "./heading.ts";

test.each([
  ["第两百章", 200],
  ["第贰佰零壹章", 201],
  ["第一○八回", 108],
  ["第十四回　心猿歸正", 14],
  ["第１２章 雨", 12],
  ["第三章下山", 3],
  ["Глава 3", 3],
  ["ГЛАВА VIII", 8],
  ["Глава девятая", 9],
  ["Глава двадцать четвёртая", 24],
  ["Capítulo XII", 12],
  ["Capítulo vinte e um", 21],
  ["CAPITULO DÉCIMO SEGUNDO", 12],
  ["Chapter Twenty-One", 21],
  ["Chapter One Hundred and Five", 105],
  ["Chapter the Third", 3],
  ["Chapter 130.1", 130.1],
  ["Часть вторая — Глава IV", 4],
  ["第一卷 风起 第三章 雨", 3],
  ["*** Chapter 7: Rain ***", 7],
])("%s is chapter %d", (line, number) => {
  expect(parseHeading(line)).toMatchObject({ kind: "chapter", number });
});

test.each([
  ["IV", "bare"],
  ["Prologue", "unnumbered"],
  ["Эпилог", "unnumbered"],
  ["Book the First--Recalled to Life", "book"],
  ["Primeira parte", "part"],
  ["第二卷 风起", "book"],
])("%s is of the kind %s", (line, kind) => {
  expect(parseHeading(line)?.kind).toBe(kind);
});

test("a name that starts with a number is not added to the chapter's", () => {
  expect(parseHeading("Chapter Two Three Wishes")).toMatchObject({
    number: 2,
    name: "Three Wishes",
  });
});

test.each([
  "第三封信",
  "第二回了．你怎么嘗不出來？",
  "Глава семьи",
  "Глава вторая была короче.",
  "Chapter 3 of the act says",
  "I went home.",
  "One day it rained.",
  "Part of me agreed.",
])("%s is prose", (line) => {
  expect(parseHeading(line)).toBeUndefined();
});
