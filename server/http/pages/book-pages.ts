import {
  type Book,
  chapterPath,
  isMature,
  OPENING_ELEMENT_ID,
  readingTarget,
  targetNumber,
} from "../../../protocol/book.ts";
import {
  firstPageMarkup,
  plainChapterMarkup,
} from "../../../protocol/markup.ts";
import { chapterAt, openingOf } from "../../catalogue/chapters.ts";
import { Html, jsonScript, markup } from "./html.ts";
import { lookOf, type Page, type Site } from "./page.ts";
import {
  bookPath,
  cover,
  genrePath,
  heading,
  linkButton,
  ROOM,
  screen,
} from "./pieces.ts";

const CHAPTERS_SHOWN = 8;
const STARTS = {
  novel: "Start reading",
  drama: "Start watching",
  audio: "Start listening",
};

function chaptersOf({ services: { db } }: Site, { id }: Book) {
  return db
    .selectFrom("chapters")
    .select(["id", "title", "position as number", "price"])
    .where("book_id", "=", id);
}

/** What all of a book's pages have in common. A mature or unpublished book's say no more than its title. */
function aboutBook(book: Book): Page {
  const { title, language, synopsis, author } = book;
  if (isMature(book) || book.offSale)
    return { title, language, description: author };
  return {
    title,
    language,
    description: synopsis || `${title}, ${author}`,
    cover: book.cover,
    canonical: bookPath(book),
    feed: `/feeds/books/${book.id}.atom`,
  };
}

export async function bookPage(site: Site, book: Book): Promise<Page> {
  const page = aboutBook(book);
  if (!page.canonical) return page;
  const look = lookOf(site, book.language);
  const { style, say } = look;
  const { publicUrl } = site.services.settings;
  const chapters = await chaptersOf(site, book)
    .where("placement", "=", "story")
    .orderBy("position")
    .limit(CHAPTERS_SHOWN)
    .execute();
  const asides = await chaptersOf(site, book)
    .where("placement", "in", ["front", "back"])
    .orderBy("position")
    .execute();
  const state = say(
    book.finished ? "Finished" : book.paused ? "On a break" : "Ongoing",
  );
  const warnings = book.warnings?.join(", ");
  const facts = [
    [book.kind === "drama" ? "Episodes" : "Chapters", book.chapterCount],
    ["Free", book.freeCount >= book.chapterCount ? say("All") : book.freeCount],
    [book.kind === "novel" ? "Reading time" : "Running time", "–"],
  ] as const;
  const row = ({ number, title }: (typeof chapters)[number]) =>
    markup`<li><a href="${chapterPath(book, number)}" class="${style("chapter", "row")}">
      <span class="${style("chapter", "number")}">${number}</span><span class="${style("chapter", "title")}"><span>${title}</span></span></a></li>`;
  const content = markup`<div class="${style("book", "columns")}">
    <div class="${style("book", "front")}">
      <div class="${style("book", "header")}">${cover(look, book, true)}
        <div class="${style("book", "names")}">
          <p class="${style("book", "category")}">${[look.genre(book.category), state, book.age && `${book.age}+`].filter(Boolean).join(" · ")}</p>
          <h1 lang="${book.language}">${book.title}</h1>
          <p>${book.authorId ? markup`<a href="/author/${book.authorId}">${book.author}</a>` : book.author}</p>
        </div>
        <dl class="${style("book", "facts")}">${facts.map(([name, value]) => markup`<div><dt>${say(name)}</dt><dd>${value}</dd></div>`)}</dl>
      </div>
      <div class="${style("layout", "stack")}">${linkButton(look, "primary", chapterPath(book, 1), say(STARTS[book.kind]))}${ROOM}</div>
    </div>
    <div class="${style("book", "inside")}">
      ${
        book.synopsis &&
        markup`<section class="${style("layout", "tight")}">${heading(look, say("Synopsis"))}
        <p lang="${book.language}" class="${style("book", "synopsis")}">${book.synopsis}</p></section>`
      }
      ${warnings && markup`<p class="${style("layout", "hint")}">${say("Content warnings: {warnings}").replace("{warnings}", () => warnings)}</p>`}
      <div class="${style("chips", "chips")}"><a href="${genrePath(book.category)}">${look.genre(book.category)}</a></div>
      <section><div class="${style("layout", "spread")}">${heading(look, say("Chapters"))}${ROOM}</div>
        <ul class="${style("book", "chapters")}" lang="${book.language}">${chapters.map(row)}</ul></section>
    </div></div>`;
  return {
    ...page,
    facts: {
      "@type": { novel: "Book", drama: "TVSeries", audio: "Audiobook" }[
        book.kind
      ],
      name: book.title,
      author: { "@type": "Person", name: book.author },
      description: book.synopsis,
      inLanguage: book.language,
      genre: look.genre(book.category),
      isAccessibleForFree: book.freeCount >= book.chapterCount,
      hasPart: chapters.map(({ title, number, price }) => ({
        "@type": "Chapter",
        name: title,
        position: number,
        url: publicUrl + chapterPath(book, number),
        isAccessibleForFree: price === 0,
      })),
    },
    screen: markup`<div lang="${look.language}">${screen(look, undefined, content)}</div>`,
    withoutScripts: markup`${asides.map(({ id, title }) => markup`<p><a href="${chapterPath(book, readingTarget({ id, number: 0 }))}">${title}</a></p>`)}`,
  };
}

/** A paid chapter's page has its title and no text. Each page links to the next free one. */
export async function chapterPage(
  site: Site,
  book: Book,
  target: string,
): Promise<Page | undefined> {
  const chapter = await chapterAt(site.services.db, book.id, target);
  if (!chapter) return undefined;
  const page = aboutBook(book);
  const opening = await openingOf(site.services, book, chapter);
  const next = await chaptersOf(site, book)
    .where("placement", "=", "story")
    .where("price", "=", 0)
    .where("position", ">", targetNumber(target) ?? 0)
    .orderBy("position")
    .limit(1)
    .executeTakeFirst();
  const locked =
    chapter.price > 0 &&
    markup`<h1>${chapter.title}</h1><p>${lookOf(site, book.language).say("Locked")}</p>`;
  return {
    ...page,
    title: `${chapter.title} · ${book.title}`,
    canonical: page.canonical && chapterPath(book, opening?.number || target),
    facts: page.canonical
      ? {
          "@type": "Chapter",
          name: chapter.title,
          isAccessibleForFree: chapter.price === 0,
          isPartOf: { "@type": "Book", name: book.title },
        }
      : undefined,
    opening: opening && {
      page: new Html(firstPageMarkup(opening.chapter)),
      data: jsonScript(
        markup`type="application/json" id="${OPENING_ELEMENT_ID}"`,
        opening,
      ),
    },
    withoutScripts: markup`${opening && new Html(plainChapterMarkup(opening.chapter))}<nav class="plain-chapter">${locked}
      ${next && markup`<p><a rel="next" href="${chapterPath(book, next.number)}">${next.title}</a></p>`}
      <p><a href="${bookPath(book)}">${book.title}</a></p></nav>`,
  };
}
