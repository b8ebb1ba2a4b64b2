import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { manuscript } from "../../../tests/kit/server/books.ts";
import { Caller, newGuest } from "../../../tests/kit/server/caller.ts";
import { dogear } from "../../../tests/kit/server/cli.ts";
import { openSite } from "../../../tests/kit/server/site.ts";
import { readContents } from "../chapters.ts";
import { saveBook } from "../../publishing/import/save-book.ts";
import { runDueJobs } from "../../core/jobs/run.ts";

const BOOKS = [
  {
    title: "War and Peace",
    author: "Leo Tolstoy",
    category: "classics",
    finished: true,
  },
  { title: "The War of the Worlds", author: "H. G. Wells", tags: ["Martians"] },
  { title: "Warden", author: "Anthony Trollope" },
  { title: "Children’s Tales", category: "fantasy" },
  { title: "Coração de Pedra", language: "pt" },
  { title: "Ёлка и свадьба", author: "Фёдор Достоевский", language: "ru" },
  { title: "西游记", author: "吴承恩", language: "zh" },
  { title: "Peach Season", category: "romance" },
];

async function stocked() {
  const site = await openSite();
  const publish = (book, chapters = 2) => {
    site.clock.now += 1000;
    return saveBook(
      site.services,
      { ...manuscript({ chapters }), ...book },
      { free: 2, price: 1 },
    );
  };
  const ids = [];
  for (const book of BOOKS) ids.push(await publish(book));
  return { site, ids, publish, caller: new Caller(site) };
}

const titles = ({ list }) => list.map(({ bookName }) => bookName);

test("search forgives case, accents, ё, an unfinished word and one typo", async () => {
  const { caller } = await stocked();
  const cases = {
    war: ["War and Peace", "The War of the Worlds", "Warden"],
    "WAR pea": ["War and Peace"],
    "war peach": ["War and Peace"],
    tolstyo: ["War and Peace"],
    "wels war": ["The War of the Worlds"],
    martian: ["The War of the Worlds"],
    "childrens tales": ["Children’s Tales"],
    coracao: ["Coração de Pedra"],
    "елка федор": ["Ёлка и свадьба"],
    достаевский: ["Ёлка и свадьба"],
    西游: ["西游记"],
    游记: ["西游记"],
    承: ["西游记"],
    "war tulstuy": [],
    "%_'\"\0": [],
    "": [],
  };
  const found = {};
  for (const query of Object.keys(cases))
    found[query] = titles(await caller.call("search", { query }));
  expect(found).toEqual(cases);
  expect((await caller.send("search", { query: "a".repeat(101) })).status).toBe(
    400,
  );
});

test("home's blocks follow what is new, updated, read and finished", async () => {
  const { site, ids, publish, caller } = await stocked();
  const blocks = async (request = {}) =>
    Object.fromEntries(
      (await caller.call("indexData", request)).list.map((block) => [
        block.key,
        titles(block),
      ]),
    );
  expect(Object.keys(await blocks())).toEqual([
    "featured",
    "new",
    "finished",
    "long",
  ]);
  const { digest } = await caller.call("indexData", {});
  expect(await blocks({ known: digest })).toEqual({});

  await publish(BOOKS[1], 3);
  const [{ id: chapterId }] = (await readContents(site.services.db, ids[2]))
    .chapters;
  await (
    await newGuest(site)
  ).do({ kind: "open", payload: { bookId: ids[2], chapterId, number: 1 } });
  site.clock.now += 60_000;
  await runDueJobs(site.services, expect.fail);
  expect(await blocks({ known: digest, like: ids[2] })).toMatchObject({
    updated: ["The War of the Worlds"],
    popular: ["Warden"],
    finished: ["War and Peace"],
    like: expect.arrayContaining(["The War of the Worlds"]),
  });
  expect((await blocks({ language: "zh" })).featured[0]).toBe("西游记");

  const { tabList } = await caller.call("indexConfig", {});
  expect(tabList.map(({ key }) => key)).toEqual([
    "all",
    "romance",
    "fantasy",
    "classics",
  ]);
  expect(
    titles(await caller.call("bookList", { gender: tabList[2].indexValue })),
  ).toEqual(["Children’s Tales"]);
});

test("the operator pins a block from a file, and a bad file changes nothing", async () => {
  const { site, ids, caller } = await stocked();
  async function arrange(block) {
    const path = join(site.services.settings.dataFolder, "home.json");
    await writeFile(path, `\ufeff${JSON.stringify({ blocks: [block] })}`);
    return dogear(site.env, "home", path);
  }
  const block = {
    title: { en: "Our picks", ru: "Наш выбор" },
    style: 3,
    books: [ids[2], ids[0]],
  };
  expect((await arrange(block)).code).toBe(0);
  expect(await arrange({ ...block, books: ["nope"] })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('no book "nope"'),
  });
  expect((await arrange({ ...block, style: 9 })).stderr).toContain(
    "blocks.0.style",
  );

  const [, pinned] = (await caller.call("indexData", { language: "ru" })).list;
  expect([pinned.title, titles(pinned)]).toEqual([
    "Наш выбор",
    ["Warden", "War and Peace"],
  ]);
});
