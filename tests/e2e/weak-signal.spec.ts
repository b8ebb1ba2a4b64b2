import { writeFile } from "node:fs/promises";
import sharp from "sharp";
import { expect, PORTAL_TEXT, test } from "../kit/index.ts";
import { makeEpub } from "../kit/make-epub.ts";
import {
  addToLibrary,
  button,
  download,
  downloaded,
  expectChapter,
  expectStored,
  read,
  readAndSync,
  startDownload,
  turnTo,
} from "./steps.ts";

const isBundle = ({ url }) => url.startsWith("/content/bundles/");

test("the next chapters are there when the signal goes", async ({
  store,
  phone,
}) => {
  await readAndSync(phone, await store.addBook({ free: 20, length: 500 }), 1);
  await expectStored(phone, "chapters").toBe(9);
  phone.network.set("offline");
  await turnTo(phone, 6);
  await expectChapter(phone, 6);
});

test("saved chapters and screens open while no request is ever answered", async ({
  store,
  phone,
}) => {
  const book = await store.addBook({ free: 20, length: 500 });
  await addToLibrary(phone, book);
  await download(phone, book);
  await phone.installed();
  await phone.sync();
  phone.network.set("silent");
  await phone.restart();
  phone.network.forget();

  for (const path of ["/BookShelf", `/bookInfo/${book.id}`, "/downloads"]) {
    await phone.page.goto(path);
    await expect(phone.page.getByText("Tides").first()).toBeVisible();
  }
  await read(phone, book, 11);
  await turnTo(phone, 13);
  await expectChapter(phone, 13);
  expect(phone.network.calls("sync")).not.toEqual([]);
  expect(phone.network.exchanges.filter(({ reply }) => reply)).toEqual([]);

  await phone.page.goto("/reading/b00000000000/1");
  await expect(phone.page.getByText("Waiting for a connection")).toBeVisible();
});

test("a captive portal's page is never kept, and delivers nothing", async ({
  store,
  phone,
}) => {
  const book = await store.addBook({ free: 20 });
  await readAndSync(phone, book, 1);
  await phone.installed();
  await expectStored(phone, "chapters").toBe(9);
  phone.network.set("captive");
  phone.network.forget();

  await addToLibrary(phone, book);
  await phone.page.goto(`/reading/${book.id}/15`);
  await expect(button(phone, "Retry")).toBeVisible();
  await expect
    .poll(() =>
      phone.network.calls("sync").flatMap(({ request }) => request.entries),
    )
    .toContainEqual(expect.objectContaining({ kind: "shelve" }));
  expect(await phone.outbox()).toContainEqual(
    expect.objectContaining({ kind: "shelve" }),
  );
  const cached = await phone.page.evaluate(async () => {
    const texts = [];
    for (const name of await caches.keys())
      for (const response of await (await caches.open(name)).matchAll())
        texts.push(await response.text());
    return texts;
  });
  expect(cached.length).toBeGreaterThan(0);
  expect(cached.filter((text) => text.includes(PORTAL_TEXT))).toEqual([]);

  phone.network.set("online");
  await phone.sync();
  await expectChapter(phone, 15);
  expect(await phone.table("shelf")).toMatchObject([{ id: book.id }]);
});

test("a download that is cut, and then killed, resumes without fetching twice", async ({
  store,
  phone,
}) => {
  const book = await store.addBook({ chapters: 70, free: 70 });
  const asksFor = (number) => (exchange) =>
    isBundle(exchange) && exchange.url.includes(book.chapter(number).id);
  const cut = phone.network.loseReply(asksFor(30));
  const last = phone.network.delay(asksFor(70));
  await startDownload(phone, book);
  await cut;
  await last.arrived;
  await expect(phone.page.getByText("60/70")).toBeVisible();
  await expect(downloaded(phone)).toHaveCount(0);

  await phone.killApp();
  phone.network.forget();
  await phone.page.goto("/downloads");
  await expect(downloaded(phone)).toBeVisible();
  await expectStored(phone, "chapters").toBe(70);
  expect(phone.network.exchanges.filter(isBundle)).toHaveLength(1);
});

test("a paused download stays paused over a restart, and resumes", async ({
  store,
  phone,
}) => {
  const book = await store.addBook({ chapters: 50, free: 50 });
  const first = phone.network.delay(isBundle);
  await startDownload(phone, book);
  await first.arrived;
  await button(phone, "Pause").click();
  await expect(button(phone, "Resume")).toBeVisible();
  first.release();
  await expectStored(phone, "chapters").toBe(20);

  await phone.restart();
  await phone.page.goto("/downloads");
  await phone.sync();
  await expect(phone.page.getByText("Paused · 20/50")).toBeVisible();
  await button(phone, "Resume").click();
  await expect(downloaded(phone)).toBeVisible();
});

test("a download is not done until its pictures are there, and they show offline", async ({
  store,
  phone,
}, testInfo) => {
  const file = testInfo.outputPath("ferry.epub");
  const picture = await sharp({
    create: { width: 200, height: 100, channels: 3, background: "teal" },
  })
    .png()
    .toBuffer();
  const pages = {
    "1.xhtml": `<h1>Chapter 1</h1><img src="map.png" alt="A map"/><p>The ferry left.</p>`,
    "2.xhtml": "<h1>Chapter 2</h1><p>The ferry came back.</p>",
  };
  await writeFile(file, makeEpub({ pages, resources: { "map.png": picture } }));
  const book = await store.importBook(file);

  const isPicture = ({ url }) => url.startsWith("/content/images/");
  phone.network.fail(isPicture);
  const secondTry = phone.network.delay(isPicture);
  await startDownload(phone, book);
  await secondTry.arrived;
  await expect(button(phone, "Pause")).toBeVisible();
  await expect(downloaded(phone)).toHaveCount(0);
  secondTry.release();
  await expect(downloaded(phone)).toBeVisible();

  await phone.installed();
  await store.stop();
  await phone.restart();
  await phone.page.goto(`/reading/${book.id}/1`);
  await expect(phone.page.getByAltText("A map")).toHaveAttribute(
    "src",
    /^blob:/,
  );
  await expect(phone.page.getByAltText("A map")).toHaveJSProperty(
    "naturalWidth",
    200,
  );
});

test("a phone aimed at another store reads from it, and goes offline like any other", async ({
  store,
  newPhone,
}) => {
  const book = await store.addBook();
  const phone = await newPhone({
    storeUrl: store.url.replace("127.0.0.1", "localhost"),
  });
  await readAndSync(phone, book, 1);
  await phone.installed();
  phone.network.set("offline");
  await phone.page.reload();
  await expectChapter(phone, 1);
});
