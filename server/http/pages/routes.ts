import { cp, readFile } from "node:fs/promises";
import { join } from "node:path";
import serveStatic from "@fastify/static";
import type { FastifyInstance, FastifyReply } from "fastify";
import { chapterPath, targetNumber } from "../../../protocol/book.ts";
import { expandLink } from "../../../protocol/links.ts";
import { findBook } from "../../catalogue/books.ts";
import { readOpening } from "../../catalogue/chapters.ts";
import { digest } from "../../core/digest.ts";
import { OperatorError } from "../../core/errors.ts";
import type { Services } from "../../core/services.ts";
import { brandedFiles } from "../brand/branded-files.ts";
import { mountBrandedFiles } from "../brand/routes.ts";
import { sendCompressed } from "../compress.ts";
import { mountCrawlerFiles, previewTags } from "./crawlers.ts";
import { contentSecurityPolicy, STRIPE, trackerSources } from "./policy.ts";
import { shellWithOpening, shellWithPreview } from "./shell.ts";

const NOT_A_PAGE = /^\/(novel-api|content|assets)\/|\.\w+$/;

async function mountFiles(
  app: FastifyInstance,
  services: Services,
  clientFolder: string,
  replaced: string[],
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
    globIgnore: ["assets/**", "index.html*", "**/*.br", "**/*.gz", ...replaced],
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
  const { brand } = services.settings;
  const branded = await brandedFiles(services.settings, clientFolder);
  const shell = branded.get("index.html")?.toString() ?? built;
  const policy = contentSecurityPolicy(
    shell,
    trackerSources(services.settings.trackers),
  );
  const build = digest(shell, 16);

  function sendPage(
    reply: FastifyReply,
    html: string,
    variant: string,
    pagePolicy = policy,
  ): Promise<FastifyReply> {
    reply.type("text/html; charset=utf-8").headers({
      "content-security-policy": pagePolicy,
      "cache-control": "no-cache",
    });
    return sendCompressed(reply, html, `page ${build} ${variant}`);
  }

  await mountFiles(app, services, clientFolder, [...branded.keys()]);
  mountBrandedFiles(app, branded);

  app.get("/index.html", (_, reply) => sendPage(reply, shell, "shell"));

  async function sendBookPage(
    reply: FastifyReply,
    bookId: string,
    target?: string,
  ) {
    const book = await findBook(services.db, bookId);
    if (!book) return sendPage(reply, shell, "shell");
    // Links in ads and notices name every chapter by its reading address.
    if (target && book.kind !== "novel") {
      const query = /\?.*/.exec(reply.request.url)?.[0] ?? "";
      return reply.redirect(
        chapterPath(book, targetNumber(target) ?? 1) + query,
      );
    }
    const page = shellWithPreview(
      shell,
      `${book.title} · ${brand.name}`,
      previewTags(book, services.settings),
    );
    const opening = target && (await readOpening(services, bookId, target));
    const variant = `${bookId} ${book.revision}`;
    return opening
      ? sendPage(
          reply,
          shellWithOpening(page, opening, brand.name),
          `${variant} ${opening.chapter.id}`,
        )
      : sendPage(reply, page, variant);
  }
  for (const route of [
    "/bookInfo/:bookId",
    "/reading/:bookId/:target",
    "/watch/:bookId/:number",
    "/listen/:bookId/:number",
  ])
    app.get<{ Params: { bookId: string; target?: string } }>(
      route,
      ({ params }, reply) => sendBookPage(reply, params.bookId, params.target),
    );
  mountCrawlerFiles(app, services);

  // Stripe's script may run on the card form's page, and on no other.
  if (services.settings.payments.stripe) {
    const stripePolicy = contentSecurityPolicy(shell, [
      STRIPE,
      ...trackerSources(services.settings.trackers),
    ]);
    app.get("/stripe", (_, reply) =>
      sendPage(reply, shell, "shell", stripePolicy),
    );
  }

  app.setNotFoundHandler((request, reply) => {
    const [path = ""] = request.url.split("?");
    const expanded = expandLink(path, request.url.slice(path.length));
    if (expanded) return reply.redirect(expanded);
    const isPage =
      ["GET", "HEAD"].includes(request.method) && !NOT_A_PAGE.test(path);
    return isPage
      ? sendPage(reply.code(200), shell, "shell")
      : reply.code(404).send({ error: "no such address" });
  });
}
