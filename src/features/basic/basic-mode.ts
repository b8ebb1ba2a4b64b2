import { t } from "@lingui/core/macro";
import {
  type Book,
  type Opening,
  OPENING_ELEMENT_ID,
} from "../../../protocol/book.ts";
import {
  CONTENT_HEADER,
  NEWEST_BOOKS_URL,
  openingUrl,
} from "../../../protocol/content-urls.ts";
import { PRERENDERED_ID } from "../../../protocol/links.ts";
import { escapeHtml, plainChapterMarkup } from "../../../protocol/markup.ts";
import styles from "./basic-mode.module.css";

/** For a browser that cannot run the app: free chapters, joined by plain links. */

export type Lack = "storage" | "crypto";

async function fetchContent<Body>(url: string): Promise<Body | undefined> {
  const response = await fetch(url);
  if (!response.headers.has(CONTENT_HEADER)) throw new Error("Not Dogear");
  return response.ok ? ((await response.json()) as Body) : undefined;
}

function link(href: string, label: string): string {
  return `<a href="${escapeHtml(href)}">${escapeHtml(label)}</a>`;
}

function paragraph(text: string): string {
  return `<p class="${styles.notice}">${escapeHtml(text)}</p>`;
}

async function chapterPage(bookId: string, target: string): Promise<string> {
  const embedded = document.getElementById(OPENING_ELEMENT_ID)?.textContent;
  const opening = embedded
    ? (JSON.parse(embedded) as Opening)
    : await fetchContent<Opening>(openingUrl(bookId, target));
  const home = link("/home", t`All books`);
  if (!opening)
    return `${paragraph(t`This chapter is locked, or does not exist.`)}<nav>${home}</nav>`;
  const { chapter, number, chapterCount } = opening;
  const links = [
    number > 1 ? link(`/reading/${bookId}/${number - 1}`, t`Previous`) : "",
    home,
    number < chapterCount
      ? link(`/reading/${bookId}/${number + 1}`, t`Next`)
      : "",
  ];
  return `${plainChapterMarkup(chapter)}<nav>${links.join("")}</nav>`;
}

async function listPage(): Promise<string> {
  const books = (await fetchContent<Book[]>(NEWEST_BOOKS_URL)) ?? [];
  const rows = books.map(
    ({ id, title, author }) =>
      `<li>${link(`/reading/${id}/1`, title)} ${escapeHtml(author)}</li>`,
  );
  return `<ul>${rows.join("")}</ul>`;
}

export async function showBasicMode(lack: Lack): Promise<void> {
  document.getElementById(PRERENDERED_ID)?.remove();
  const notice =
    lack === "crypto"
      ? t`This page has no secure connection (HTTPS), so only free chapters can be read here: no library, coins or offline reading.`
      : t`This browser does not allow storage (IndexedDB), so only free chapters can be read here: no library, coins or offline reading.`;
  const [, bookId, target = "1"] =
    /^\/(?:reading|bookInfo)\/([\w-]+)(?:\/([\w-]+))?/.exec(
      location.pathname,
    ) ?? [];
  const content = await (
    bookId ? chapterPage(bookId, target) : listPage()
  ).catch(() => paragraph(t`Failed to load, please reload.`));
  document.body.toggleAttribute("data-reading", true);
  const app = document.getElementById("app") as HTMLElement;
  app.innerHTML = `<main class="${styles.page}">${paragraph(notice)}${content}</main>`;
}
