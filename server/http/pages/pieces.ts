import type { Book } from "../../../protocol/book.ts";
import { coverUrl, SHOWN_COVER_WIDTH } from "../../../protocol/content-urls.ts";
import { plainCover } from "../../../protocol/plain-cover.ts";
import { type Html, markup } from "./html.ts";
import type { Look } from "./page.ts";

/** Still copies of the app's parts. Where the app has a button they keep its room empty, so that nothing moves later. */

/** What only these copies need. They do without the app's font, whose late coming would move their lines. */
export const STILL_CSS = `#prerendered{--serif:Georgia,"Noto Serif",serif}
#prerendered *{animation:none}
#prerendered~#screens{position:absolute;inset:0 0 auto;visibility:hidden}
#prerendered~#screens dialog{visibility:visible}
.still-room{display:block;flex:none;width:var(--touch);height:var(--touch)}
.still-covers{display:flex;gap:18px;padding:30px 16px 20px}
.still-covers a{flex:0 0 calc((100% - 36px)/3);transform:scale(.86)}
.still-covers a:nth-child(2){transform:scale(1.2)}
.still-dots{height:36px;grid-column:-2}`;

export const ROOM = markup`<span class="still-room"></span>`;

export const bookPath = ({ id }: Pick<Book, "id">) => `/bookInfo/${id}`;
export const genrePath = (category: string) =>
  `/genre/${encodeURIComponent(category)}`;

const SUMMARY_LENGTH = 200;

/** The start of a text, with an ellipsis if there is more. */
export function summary(text: string): string {
  const letters = [...text.replace(/\s+/g, " ")];
  const start = letters.slice(0, SUMMARY_LENGTH).join("");
  return letters.length > SUMMARY_LENGTH ? `${start}…` : start;
}

/** Only covers on the first screen are fetched, as in the app. */
export function cover({ style }: Look, book: Book, isSeen: boolean): Html {
  const picture =
    isSeen &&
    book.cover &&
    markup`<img src="${coverUrl(book.cover, SHOWN_COVER_WIDTH)}" alt="" fetchpriority="high">`;
  const words =
    !book.cover &&
    markup`<svg viewBox="0 0 200 300" aria-hidden="true">
    <rect width="200" height="300" fill="${plainCover(book.title).colour(24)}"/>
    <foreignObject x="16" y="20" width="168" height="150"><div class="${style("cover", "words")}"><b>${book.title}</b><span>${book.author}</span></div></foreignObject></svg>`;
  return markup`<span class="${style("cover", "cover")}">${picture}${words}</span>`;
}

export function bookRows(
  look: Look,
  books: Book[],
  seen: number,
  layout = "rows",
): Html {
  const rows = books.map(
    (
      book,
      index,
    ) => markup`<a href="${bookPath(book)}" class="${look.style("cards", "row")}">
      ${cover(look, book, index < seen)}
      <div><b lang="${book.language}">${book.title}</b>
        ${layout === "rows" && markup`<p lang="${book.language}">${summary(book.synopsis)}</p>`}
        <small>${book.author}</small>
      </div></a>`,
  );
  return markup`<div class="${look.style("cards", layout)}">${rows}</div>`;
}

export function heading({ style }: Look, text: string): Html {
  return markup`<h2 class="${style("layout", "heading")}">${text}</h2>`;
}

export function linkButton(
  { style }: Look,
  look: string,
  path: string,
  text: string,
): Html {
  return markup`<a href="${path}" class="${style("button", "button")} ${style("button", look)}">${text}</a>`;
}

export function screen(
  { style, say }: Look,
  title: string | undefined,
  content: Html,
): Html {
  return markup`<div class="${style("screen", "screen")}" data-wide>
    <header class="${style("screen", "bar")}">
      <a href="/home" class="${style("button", "icon")}" aria-label="${say("Home")}">
        <svg width="22" height="22" viewBox="0 0 22 22" fill="none" stroke="currentColor" stroke-width="1.8" stroke-linecap="round"><path d="M17.5 11H4.5L11 4.5M4.5 11 11 17.5"/></svg>
      </a>
      <div class="${style("screen", "title")}">${title && markup`<h1>${title}</h1>`}</div>
    </header>
    <main class="${style("screen", "content")}">${content}</main></div>`;
}
