import { statfs } from "node:fs/promises";
import type { FastifyInstance } from "fastify";
import type { Services } from "../core/services.ts";

/** Less than SQLite's log may need for one import's step. */
const LEAST_FREE_BYTES = 16 * 1024 * 1024;

export function mountHealth(
  app: FastifyInstance,
  { db, settings }: Services,
): void {
  const needsDisk = !settings.databaseUrl || !settings.s3;
  app.get("/healthz", async (_, reply) => {
    await db.selectFrom("store").select("id").execute();
    const { bavail, bsize } = await statfs(settings.dataFolder);
    if (needsDisk && bavail * bsize < LEAST_FREE_BYTES)
      throw new Error("The data folder's disk is full.");
    return reply.header("cache-control", "no-store").send({ ok: true });
  });
}
