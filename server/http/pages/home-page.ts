import type { Book } from "../../../protocol/book.ts";
import { fromWireBook } from "../../../protocol/catalogue.ts";
import { BLOCK_STYLE, type HomeBlock } from "../../../protocol/storefront.ts";
import { homeBlocks } from "../../catalogue/storefront/home.ts";
import { categoryCounts } from "../../catalogue/storefront/lists.ts";
import { type Html, markup } from "./html.ts";
import { type Look, lookOf, type Page, type Site } from "./page.ts";
import {
  bookPath,
  bookRows,
  cover,
  genrePath,
  heading,
  ROOM,
} from "./pieces.ts";

const TITLES: Record<string, string> = {
  new: "New arrivals",
  updated: "New chapters",
  popular: "Most read",
  finished: "Finished, start to end",
  long: "For the long ride",
};
const TABS = {
  "/BookShelf": "Library",
  "/home": "Home",
  "/discover": "Explore",
  "/mine": "Me",
};
const COVERS_ON_FIRST_SCREEN = 3;

/** The three covers that the app's carousel starts with. From five books it loops, so the last comes first. */
function featured(look: Look, books: Book[]): Html {
  const shown = (
    books.length >= 5 ? [...books.slice(-1), ...books] : books
  ).slice(0, 3);
  const current = shown[books.length > 2 ? 1 : 0];
  const link = (book: Book) =>
    markup`<a href="${bookPath(book)}">${cover(look, book, true)}<span class="unseen">${book.title}</span></a>`;
  return markup`<section class="${look.style("carousel", "carousel")}">
    ${
      current &&
      markup`<a href="${bookPath(current)}" class="${look.style("carousel", "banner")}">
      <h2 lang="${current.language}">${current.title}</h2><p lang="${current.language}">${current.synopsis || current.author}</p></a>`
    }
    <div class="still-covers">${shown.map(link)}</div><div class="still-dots"></div></section>`;
}

/** `seen` of them are on the first screen. */
function blockBooks(
  look: Look,
  style: number,
  books: Book[],
  seen: number,
): Html {
  if (style === BLOCK_STYLE.twoRows)
    return bookRows(look, books, seen, "twoRows");
  if (style !== BLOCK_STYLE.grid && style !== BLOCK_STYLE.scroller)
    return bookRows(look, books, seen);
  const card = (book: Book, place: number) =>
    markup`<a href="${bookPath(book)}" class="${look.style("cards", "card")}">
      ${cover(look, book, place < seen)}<b lang="${book.language}">${book.title}</b><small>${book.author}</small></a>`;
  const layout = style === BLOCK_STYLE.grid ? "grid" : "scroller";
  return markup`<div class="${look.style("cards", layout)}">${books.map(card)}</div>`;
}

function block(
  look: Look,
  { key, title, style, list }: HomeBlock,
  index: number,
): Html {
  const books = list.map(fromWireBook);
  if (style === BLOCK_STYLE.featured) return featured(look, books);
  const seen = index < 2 ? COVERS_ON_FIRST_SCREEN : 0;
  return markup`<section class="${look.style("layout", "tight")}">
    <div class="${look.style("layout", "spread")} ${look.style("home", "blockHead")}">${heading(look, look.say(TITLES[key] ?? title))}${ROOM}</div>
    ${blockBooks(look, style, books, seen)}</section>`;
}

export async function homePage(site: Site): Promise<Page> {
  const { db, settings } = site.services;
  const look = lookOf(site, "en");
  const { style, say, language } = look;
  const { name } = settings.brand;
  const blocks = await homeBlocks(db, { gender: 0, language });
  const genres = (await categoryCounts(db)).map(({ category }) => category);
  const tabs = Object.entries(TABS).map(
    ([path, label]) =>
      markup`<a href="${path}"${path === "/home" && markup` aria-current="page"`}><span></span>${say(label)}</a>`,
  );
  return {
    title: name,
    language,
    description: `Read serial stories at ${name}, with or without a signal. ${genres.map(look.genre).join(", ")}`,
    canonical: "/home",
    facts: { "@type": "WebSite", name, url: `${settings.publicUrl}/home` },
    screen: markup`<div class="${style("home", "home")}">
      <header class="${style("home", "header")}">
        <div class="${style("home", "brand")}"><img src="/favicon.svg" alt="" width="28" height="28"><h1>${name}</h1>${ROOM}</div>
        <div class="${style("home", "tabs")}"></div>
      </header>
      <main class="${style("home", "content")}">${blocks.map((each, index) => block(look, each, index))}
        <div class="${style("chips", "chips")}">${genres.map((genre) => markup`<a href="${genrePath(genre)}">${look.genre(genre)}</a>`)}</div>
      </main></div>
      <nav class="${style("tabBar", "bar")}">${tabs}</nav>`,
  };
}
