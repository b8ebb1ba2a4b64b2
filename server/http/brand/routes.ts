import { extname } from "node:path";
import type { FastifyInstance } from "fastify";
import { digest } from "../../core/digest.ts";
import { sendCompressed } from "../compress.ts";

const TEXT_TYPES = new Map([
  [".js", "text/javascript; charset=utf-8"],
  [".svg", "image/svg+xml"],
  [".webmanifest", "application/manifest+json"],
]);
const MAY_BE_BRANDED =
  /^\/(sw\.js|manifest\.webmanifest|favicon\.svg|icons\/[\w-]+\.png)$/;

/** A branded file is sent in place of the built one. The pages' routes send the shell. */
export function mountBrandedFiles(
  app: FastifyInstance,
  currentFiles: () => Promise<Map<string, Buffer>>,
): void {
  app.addHook("preHandler", async (request, reply) => {
    const name = MAY_BE_BRANDED.exec(request.routeOptions.url ?? "")?.[1];
    const bytes = name && (await currentFiles()).get(name);
    if (!bytes) return;
    const type = TEXT_TYPES.get(extname(name));
    const tag = `W/"${digest(bytes, 16)}"`;
    reply
      .type(type ?? "image/png")
      .headers({ "cache-control": "no-cache", etag: tag });
    if (request.headers["if-none-match"] === tag) return reply.code(304).send();
    return type
      ? sendCompressed(reply, String(bytes), `brand ${tag}`)
      : reply.send(bytes);
  });
}
