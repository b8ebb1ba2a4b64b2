import type { ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import type { FastifyInstance } from "fastify";
import type { Settings } from "../core/settings/settings.ts";

/** Under the ten seconds that Docker allows before it kills. */
const LONGEST_WAIT_MS = 8000;
/** Time for a proxy's health check to notice. */
const PROXY_NOTICE_MS = 2000;
const POLL_MS = 10;

/** A closing app fails its health check, so that a proxy turns away, and answers all that it is still sent. */
export function finishRequestsOnClose(
  app: FastifyInstance,
  { trustedProxies }: Settings,
): void {
  let inHand = 0;
  let isClosing = false;
  app.addHook("onRequest", (request, reply, done) => {
    if (isClosing && request.routeOptions.url === "/healthz")
      reply
        .code(503)
        .header("cache-control", "no-store")
        .send({ error: "stopping" });
    else done();
  });
  const finish = () => inHand--;
  app.server.on("request", (_, response: ServerResponse) => {
    inHand++;
    response.once("close", finish);
  });
  app.addHook("preClose", async () => {
    const deadline = Date.now() + LONGEST_WAIT_MS;
    isClosing = true;
    if (trustedProxies > 0 && app.server.listening)
      await sleep(PROXY_NOTICE_MS);
    while (inHand > 0 && Date.now() < deadline) await sleep(POLL_MS);
  });
}
