import type {
  FastifyError,
  FastifyInstance,
  FastifyRequest,
  FastifyServerOptions,
} from "fastify";
import type { Settings } from "../core/settings/settings.ts";

const RETRY_AFTER_SECONDS = 2;

/** The pattern, since an address may hold a sign-in link, a preview token or a sealed call. */
function describe({ method, routeOptions }: FastifyRequest) {
  return { method, route: routeOptions.url ?? "(other)" };
}

/** One JSON object a line. Only the fields named here are written, so no secret comes along. */
export function loggerOptions({
  logLevel,
}: Settings): FastifyServerOptions["logger"] {
  return {
    level: logLevel,
    stream: process.stderr,
    formatters: { level: (level) => ({ level }) },
    serializers: {
      req: describe,
      err: ({ name, message, stack = "" }) => ({ type: name, message, stack }),
    },
  };
}

export function mountLogging(
  app: FastifyInstance,
  { logLevel }: Settings,
): void {
  if (logLevel === "info")
    app.addHook("onResponse", (request, reply, done) => {
      const ms = Math.round(reply.elapsedTime);
      request.log.info(
        { ...describe(request), status: reply.statusCode, ms },
        "request",
      );
      done();
    });

  // The cause of a fault is for the log, and neither for a visitor nor for a CDN to keep.
  app.setErrorHandler((error: FastifyError, request, reply) => {
    reply.header("cache-control", "no-store");
    if ((error.statusCode ?? 500) < 500) return reply.send(error);
    request.log.error({ err: error, ...describe(request) }, "failed");
    return reply
      .code(503)
      .header("retry-after", RETRY_AFTER_SECONDS)
      .send({ error: "try later" });
  });
}
