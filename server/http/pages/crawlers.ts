import type { FastifyInstance, FastifyReply } from "fastify";
import type { Book } from "../../../protocol/book.ts";
import { coverUrl } from "../../../protocol/content-urls.ts";
import { escapeHtml } from "../../../protocol/markup.ts";
import { ON_SALE } from "../../catalogue/books.ts";
import { sendCompressed } from "../compress.ts";
import type { Settings } from "../../core/settings/settings.ts";
import type { Services } from "../../core/services.ts";

/** What search engines and link previews read. */

/** The protocol allows 50,000, but SQLite holds up every request while it reads a page. */
const SITEMAP_BOOKS = 10_000;
const DESCRIPTION_LENGTH = 200;
const SITEMAP = `xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"`;

export function previewTags(
  { title, author, synopsis, cover }: Book,
  { publicUrl: origin, brand }: Settings,
): string {
  const letters = [...(synopsis || author).replace(/\s+/g, " ")];
  const description =
    letters.slice(0, DESCRIPTION_LENGTH).join("") +
    (letters.length > DESCRIPTION_LENGTH ? "…" : "");
  const properties = {
    type: "book",
    site_name: brand.name,
    title,
    description,
    image: origin + (cover ? coverUrl(cover, 640) : "/icons/512.png"),
  };
  return [
    `<meta name="description" content="${escapeHtml(description)}">`,
    ...Object.entries(properties).map(
      ([name, value]) =>
        `<meta property="og:${name}" content="${escapeHtml(value)}">`,
    ),
  ].join("");
}

function sendXml(reply: FastifyReply, xml: string): Promise<FastifyReply> {
  reply
    .type("application/xml; charset=utf-8")
    .header("cache-control", "max-age=3600");
  return sendCompressed(
    reply,
    `<?xml version="1.0" encoding="UTF-8"?>\n${xml}\n`,
  );
}

export function mountCrawlerFiles(
  app: FastifyInstance,
  services: Services,
): void {
  const { db } = services;
  const entries = (tag: string, paths: string[]) =>
    paths
      .map(
        (path) =>
          `<${tag}><loc>${escapeHtml(services.settings.publicUrl + path)}</loc></${tag}>`,
      )
      .join("");

  app.get("/robots.txt", (_, reply) =>
    reply
      .type("text/plain")
      .send(
        `User-agent: *\nDisallow: /novel-api/\nSitemap: ${services.settings.publicUrl}/sitemap.xml\n`,
      ),
  );

  // A small store has one sitemap. A larger one has an index of pages.
  app.get<{ Querystring: { page?: string } }>(
    "/sitemap.xml",
    async (request, reply) => {
      const { books } = await db
        .selectFrom("books")
        .select(({ fn }) => fn.countAll<number>().as("books"))
        .where(ON_SALE)
        .executeTakeFirstOrThrow();
      const page = Number(
        /^\d{1,5}$/.exec(String(request.query.page))?.[0] ?? 0,
      );
      if (!page && books > SITEMAP_BOOKS) {
        const pages = Array.from(
          { length: Math.ceil(books / SITEMAP_BOOKS) },
          (_, index) => `/sitemap.xml?page=${index + 1}`,
        );
        return sendXml(
          reply,
          `<sitemapindex ${SITEMAP}>${entries("sitemap", pages)}</sitemapindex>`,
        );
      }
      const rows = await db
        .selectFrom("books")
        .select("id")
        .where(ON_SALE)
        .orderBy("id")
        .limit(SITEMAP_BOOKS)
        .offset(Math.max(0, page - 1) * SITEMAP_BOOKS)
        .execute();
      const paths = ["/home", ...rows.map(({ id }) => `/bookInfo/${id}`)];
      return sendXml(
        reply,
        `<urlset ${SITEMAP}>${entries("url", paths)}</urlset>`,
      );
    },
  );
}
