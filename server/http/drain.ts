import type { ServerResponse } from "node:http";
import { Server } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import type { FastifyInstance } from "fastify";
import type { Settings } from "../core/settings/settings.ts";

/** Under the ten seconds that Docker allows before it kills. */
const LONGEST_WAIT_MS = 8000;
/** Longer than deploy/Caddyfile keeps an idle connection. */
const PROXY_IDLE_MS = 1500;
const POLL_MS = 10;

/** A closing app refuses new connections, so that a proxy tries another node, and answers all that it was sent. */
export function finishRequestsOnClose(
  app: FastifyInstance,
  { trustedProxies }: Settings,
): void {
  let inHand = 0;
  const finish = () => inHand--;
  app.server.on("request", (_, response: ServerResponse) => {
    inHand++;
    response.once("close", finish);
  });
  app.addHook("preClose", async () => {
    const deadline = Date.now() + LONGEST_WAIT_MS;
    // The HTTP server's own close() would cut a connection that a proxy is about to use.
    const unused = new Promise((done) =>
      Server.prototype.close.call(app.server, done),
    );
    if (trustedProxies > 0)
      await Promise.race([
        unused,
        sleep(PROXY_IDLE_MS, undefined, { ref: false }),
      ]);
    while (inHand > 0 && Date.now() < deadline) await sleep(POLL_MS);
  });
}
