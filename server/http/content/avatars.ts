import type { FastifyInstance } from "fastify";
import type { Services } from "../../core/services.ts";
import { AVATAR_PATH } from "../../readers/profile/profile.ts";

/** Avatars live in the database, so that one is gone with its account. */
export function mountAvatars(app: FastifyInstance, { db }: Services): void {
  app.get<{ Params: { id: string } }>(
    `${AVATAR_PATH}:id(^[0-9a-f]+$)`,
    async ({ params }, reply) => {
      const profile = await db
        .selectFrom("profiles")
        .select("avatar")
        .where("avatar_id", "=", params.id)
        .executeTakeFirst();
      if (!profile?.avatar) return reply.callNotFound();
      return reply
        .type("image/webp")
        .header("cache-control", "private, max-age=31536000, immutable")
        .send(Buffer.from(profile.avatar, "base64"));
    },
  );
}
