import type { FastifyInstance, FastifyReply } from "fastify";
import { blockText, imageFiles } from "../../../protocol/chapter.ts";
import { coverUrl } from "../../../protocol/content-urls.ts";
import {
  blocksMarkup,
  escapeHtml,
  titleMarkup,
} from "../../../protocol/markup.ts";
import {
  type ChapterRow,
  chapterRows,
  readChapters,
  wholeStory,
} from "../../catalogue/chapters.ts";
import { readTerms } from "../../catalogue/terms.ts";
import type { Tables } from "../../core/db/schema.ts";
import { digest } from "../../core/digest.ts";
import type { Services } from "../../core/services.ts";
import { requireBookRow } from "../../publishing/books/change-book.ts";
import {
  previewPath,
  livePreviewToken,
} from "../../publishing/books/preview-link.ts";
import { sendCompressed } from "../compress.ts";

/** Plain pages outside the app, so that no unpublished text is saved on a device. */

const STYLE = `
:root { color-scheme: light dark; --soft: #6b6258; --accent: #a4401f; background: #fbf7f0; color: #241f1a }
@media (prefers-color-scheme: dark) { :root { --soft: #a89f93; --accent: #f0a07c; background: #171412; color: #e9e2d8 } }
body { max-width: 36rem; margin: 0 auto; padding: 1rem 1.25rem 3rem; font: 1.125rem/1.6 Georgia, serif; overflow-wrap: anywhere }
a { color: var(--accent); text-decoration: none } h1 { line-height: 1.2 } img { max-width: 100%; height: auto }
nav, small { font: 0.875rem/1.4 system-ui, sans-serif; color: var(--soft) }
nav, li a { display: flex; justify-content: space-between; align-items: center; gap: 1rem; min-height: 44px }
nav a { padding: 12px 0 } small { white-space: nowrap } ul { padding: 0; list-style: none } p { white-space: pre-line }
blockquote { margin: 1em 0 1em 1.25rem; white-space: pre-line } .verse span { display: block } .note { font-size: 0.875rem }`;

function labelOf({ placement, price }: ChapterRow): string {
  if (placement === "front" || placement === "back")
    return `${placement} matter`;
  const cost = price === 0 ? "free" : `${price} coin${price === 1 ? "" : "s"}`;
  return placement === "scheduled" ? `scheduled, ${cost}` : cost;
}

function contentsPage(
  book: Tables["books"],
  rows: ChapterRow[],
  base: string,
): string {
  const items = rows.map(
    (row) =>
      `<li><a href="${base}/${row.id}">${escapeHtml(row.title)} <small>${labelOf(row)}</small></a>`,
  );
  return `<nav>Private preview</nav>
${book.cover && `<img src="${coverUrl(book.cover, 320)}" width="160" height="240" alt="">`}
<h1>${escapeHtml(book.title)}</h1><p>${escapeHtml(book.author)}</p>
<p>${escapeHtml(book.synopsis)}</p><ul>${items.join("")}</ul>`;
}

function sendPage(reply: FastifyReply, book: Tables["books"], body: string) {
  return sendCompressed(
    reply.type("text/html; charset=utf-8"),
    `<!doctype html><html lang="${escapeHtml(book.language)}"><meta name="viewport" content="width=device-width"><title>${escapeHtml(book.title)}</title><style>${STYLE}</style>${body}`,
  );
}

export function mountPreview(app: FastifyInstance, services: Services): void {
  const { db } = services;
  type Params = {
    bookId: string;
    token: string;
    chapterId?: string;
    file?: string;
  };
  const route = previewPath(":bookId", ":token");
  for (const url of [route, `${route}/:chapterId`, `${route}/:chapterId/:file`])
    app.get<{ Params: Params }>(url, async ({ params }, reply) => {
      const { bookId, token, chapterId, file } = params;
      reply.headers({
        "cache-control": "private, no-store",
        "x-robots-tag": "noindex",
        "content-security-policy":
          "default-src 'none'; img-src 'self'; style-src 'unsafe-inline'",
      });
      const refuse = () =>
        reply.code(404).send("This preview link has ended, or is mistyped.");
      const previewToken = livePreviewToken(
        await readTerms(db, bookId),
        services.now(),
      );
      if (!previewToken || digest(previewToken) !== digest(token))
        return refuse();

      const book = await requireBookRow(db, bookId);
      const all = await chapterRows(db, bookId);
      const rows = [
        ...all.filter(({ placement }) => placement === "front"),
        ...wholeStory(all),
        ...all.filter(({ placement }) => placement === "back"),
      ];
      const base = previewPath(bookId, previewToken);
      if (!chapterId)
        return sendPage(reply, book, contentsPage(book, rows, base));

      const at = rows.findIndex(({ id }) => id === chapterId);
      const [chapter] = at < 0 ? [] : await readChapters(db, [chapterId]);
      if (!chapter) return refuse();
      if (file) {
        const bytes =
          imageFiles(chapter.blocks).includes(file) &&
          (await services.media.get(file));
        return bytes ? reply.type("image/webp").send(bytes) : refuse();
      }
      const pieces = chapter.blocks.map((content, block) => ({
        block,
        from: 0,
        to: blockText(content).length,
      }));
      const text = blocksMarkup(chapter, pieces, {
        imageSource: (image) => `${base}/${chapterId}/${image}`,
      });
      const next = rows[at + 1];
      const links = `<nav><a href="${base}">Contents</a>${next ? `<a href="${base}/${next.id}">Next</a>` : ""}</nav>`;
      return sendPage(reply, book, links + titleMarkup(chapter) + text + links);
    });
}
