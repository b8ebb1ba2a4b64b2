import { extname } from "node:path";
import type { FastifyInstance } from "fastify";
import { digest } from "../../core/digest.ts";
import { sendCompressed } from "../compress.ts";

const TEXT_TYPES = new Map([
  [".js", "text/javascript; charset=utf-8"],
  [".svg", "image/svg+xml"],
  [".webmanifest", "application/manifest+json"],
]);

/** All but the shell, which the pages' routes send. */
export function mountBrandedFiles(
  app: FastifyInstance,
  files: Map<string, Buffer>,
): void {
  for (const [name, bytes] of files) {
    if (name === "index.html") continue;
    const type = TEXT_TYPES.get(extname(name));
    const tag = `W/"${digest(bytes, 16)}"`;
    app.get(`/${name}`, (request, reply) => {
      reply
        .type(type ?? "image/png")
        .headers({ "cache-control": "no-cache", etag: tag });
      if (request.headers["if-none-match"] === tag)
        return reply.code(304).send();
      return type
        ? sendCompressed(reply, String(bytes), `brand ${tag}`)
        : reply.send(bytes);
    });
  }
}
