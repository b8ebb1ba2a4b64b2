import { cp, readFile } from "node:fs/promises";
import { join } from "node:path";
import serveStatic from "@fastify/static";
import type { FastifyInstance, FastifyReply } from "fastify";
import { chapterPath, targetNumber } from "../../../protocol/book.ts";
import { expandLink } from "../../../protocol/links.ts";
import { withFreshNonce } from "../../../protocol/nonce.ts";
import {
  PAGE_PARTS_FILE,
  type PageParts,
} from "../../../protocol/page-parts.ts";
import { findBook } from "../../catalogue/books.ts";
import { digest } from "../../core/digest.ts";
import { OperatorError } from "../../core/errors.ts";
import type { Services } from "../../core/services.ts";
import { brandedFiles } from "../brand/branded-files.ts";
import { mountBrandedFiles } from "../brand/routes.ts";
import { sendCompressed } from "../compress.ts";
import { bookPage, chapterPage } from "./book-pages.ts";
import { mountCrawlerFiles } from "./crawlers.ts";
import { mountFeeds } from "./feeds.ts";
import { homePage } from "./home-page.ts";
import { authorPage, genrePage } from "./list-pages.ts";
import type { Page } from "./page.ts";
import { contentSecurityPolicy, STRIPE, trackerSources } from "./policy.ts";
import { mountSharePictures } from "./share-picture.ts";
import { screenStyle, shellWithNotFound, shellWithPage } from "./shell.ts";

const NOT_A_PAGE = /^\/(novel-api|content|assets)\/|\.\w+$/;

async function mountFiles(
  app: FastifyInstance,
  services: Services,
  clientFolder: string,
): Promise<void> {
  // A tab opened before an upgrade still asks for the old build's files, so every build's are kept.
  const everyBuild = join(services.settings.dataFolder, "assets");
  await cp(join(clientFolder, "assets"), everyBuild, {
    recursive: true,
    force: false,
  });

  const shared = {
    preCompressed: true,
    decorateReply: false,
    index: false as const,
  };
  await app.register(serveStatic, {
    ...shared,
    root: [join(clientFolder, "assets"), everyBuild],
    prefix: "/assets/",
    maxAge: "365d",
    immutable: true,
  });
  await app.register(serveStatic, {
    ...shared,
    root: clientFolder,
    wildcard: false,
    // Icons are asked for again at each change of address.
    setHeaders(reply, path) {
      if (/\.(svg|png|webp)(\.br|\.gz)?$/.test(path))
        reply.header("cache-control", "max-age=86400");
    },
    globIgnore: [
      "assets/**",
      "index.html*",
      PAGE_PARTS_FILE,
      "**/*.br",
      "**/*.gz",
    ],
  });
}

export async function mountPages(
  app: FastifyInstance,
  services: Services,
  clientFolder: string,
): Promise<void> {
  const built = await readFile(join(clientFolder, "index.html"), "utf8").catch(
    () => {
      throw new OperatorError(
        "not-found",
        `There is no built client in ${clientFolder}. Run "npm run build".`,
      );
    },
  );
  const { db, settings } = services;
  const parts = JSON.parse(
    await readFile(join(clientFolder, PAGE_PARTS_FILE), "utf8"),
  ) as PageParts;
  const site = { services, parts };
  async function dress() {
    const files = await brandedFiles(services, clientFolder);
    const shell = files.get("index.html")?.toString() ?? built;
    const policy = contentSecurityPolicy(
      shell + screenStyle(parts),
      trackerSources(settings.trackers),
    );
    return { files, shell, policy };
  }
  // The studio can change the brand at any time, which gives the settings a new object for it.
  const looks = new WeakMap([[settings.brand, Promise.resolve(await dress())]]);
  function currentLook() {
    const { brand } = settings;
    const look = looks.get(brand) ?? dress();
    looks.set(brand, look);
    look.catch(() => looks.delete(brand));
    return look;
  }
  // As the app's router does, it ignores case and a closing slash.
  const screens = new RegExp(
    `^(${parts.routes.join("|").replace(/\$\w+/g, "[^/]+")})/?$`,
    "i",
  );

  /** With no page, the bare shell. */
  async function send(
    reply: FastifyReply,
    page?: Page,
    policyFor?: (shell: string) => string,
  ): Promise<FastifyReply> {
    const { shell, policy } = await currentLook();
    const bare = reply.statusCode === 404 ? shellWithNotFound(shell) : shell;
    const html = page ? shellWithPage(shell, page, parts, settings) : bare;
    const pagePolicy = policyFor?.(shell) ?? policy;
    const fresh = withFreshNonce(html, pagePolicy);
    reply.type("text/html; charset=utf-8").headers({
      "content-security-policy": fresh?.policy ?? pagePolicy,
      "cache-control": "no-cache",
    });
    if (fresh) return sendCompressed(reply, fresh.html);
    // Chromium asks for the page while it starts the worker, even when the worker will answer.
    const version = digest(html + pagePolicy, 24);
    const isHeld = reply.request.headers["if-none-match"]?.includes(version);
    reply.header("etag", `W/"${version}"`);
    if (isHeld && reply.statusCode === 200) return reply.code(304).send();
    return sendCompressed(reply, html, `page ${version}`);
  }
  /** With no page the app still starts, and says in the reader's language that there is nothing here. */
  const sendPage = (reply: FastifyReply, page: Page | undefined) =>
    send(page ? reply : reply.code(404), page);

  await app.register(async (files) => {
    mountBrandedFiles(files, async () => (await currentLook()).files);
    await mountFiles(files, services, clientFolder);
  });
  app.get("/index.html", (_, reply) => send(reply));
  for (const route of ["/", "/home"])
    app.get(route, async (_, reply) => sendPage(reply, await homePage(site)));
  for (const [route, listPage] of Object.entries({
    "/genre/:id": genrePage,
    "/author/:id": authorPage,
  }))
    app.get<{ Params: { id: string }; Querystring: { page?: unknown } }>(
      route,
      async ({ params, query }, reply) => {
        const page = Number(
          /^[1-9]\d{0,4}$/.exec(String(query.page))?.[0] ?? 1,
        );
        return sendPage(
          reply,
          /^\P{Cc}+$/u.test(params.id)
            ? await listPage(site, params.id, page)
            : undefined,
        );
      },
    );
  for (const route of [
    "/bookInfo/:bookId",
    "/reading/:bookId/:target",
    "/watch/:bookId/:target",
    "/listen/:bookId/:target",
  ])
    app.get<{ Params: { bookId: string; target?: string } }>(
      route,
      async ({ url, params: { bookId, target } }, reply) => {
        const book = await findBook(db, bookId);
        if (!book || !target)
          return sendPage(reply, book && (await bookPage(site, book)));
        const isReading = route.startsWith("/reading");
        // Links in ads and notices name every chapter by its reading address.
        if (isReading && book.kind !== "novel")
          return reply.redirect(
            chapterPath(book, targetNumber(target) ?? 1) +
              (/\?.*/.exec(url)?.[0] ?? ""),
          );
        const page = await chapterPage(site, book, target);
        return sendPage(
          reply,
          page && !isReading ? { ...page, opening: undefined } : page,
        );
      },
    );
  mountCrawlerFiles(app, services);
  mountFeeds(app, services);
  mountSharePictures(app, services);

  // Stripe's script may run on the card form's page, and on no other.
  if (services.settings.payments.stripe) {
    const stripePolicy = (shell: string) =>
      contentSecurityPolicy(shell, [
        STRIPE,
        ...trackerSources(services.settings.trackers),
      ]);
    app.get("/stripe", (_, reply) => send(reply, undefined, stripePolicy));
  }

  app.setNotFoundHandler((request, reply) => {
    const [path = ""] = request.url.split("?");
    const expanded = expandLink(path, request.url.slice(path.length));
    if (expanded) return reply.redirect(expanded);
    const isPage =
      ["GET", "HEAD"].includes(request.method) && !NOT_A_PAGE.test(path);
    if (!isPage) return reply.code(404).send({ error: "no such address" });
    // The other screens are a reader's own, and have nothing for a search engine.
    reply
      .code(screens.test(path) ? 200 : 404)
      .header("x-robots-tag", "noindex");
    return send(reply);
  });
}
