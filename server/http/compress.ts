import { promisify } from "node:util";
import { brotliCompress, constants, gzip, gzipSync } from "node:zlib";
import type { FastifyReply } from "fastify";
import { LRUCache } from "lru-cache";
import Negotiator from "negotiator";

const SMALLEST_WORTH_COMPRESSING = 600;
const CACHE_BYTES = 32 * 1024 * 1024;

const ENCODERS = {
  br: (body: string) =>
    promisify(brotliCompress)(body, {
      params: { [constants.BROTLI_PARAM_QUALITY]: 6 },
    }),
  gzip: (body: string) => promisify(gzip)(body),
};

/** Brotli wherever it is accepted, though browsers list gzip first. */
function acceptedEncoding({ request }: FastifyReply) {
  const negotiator = new Negotiator(request);
  return (["br", "gzip"] as const).find((name) => negotiator.encoding([name]));
}

const cache = new LRUCache<string, Buffer>({
  maxSize: CACHE_BYTES,
  sizeCalculation: (bytes) => bytes.length,
});

/** `cacheKey` must change whenever the body does. */
export async function sendCompressed(
  reply: FastifyReply,
  body: string,
  cacheKey?: string,
): Promise<FastifyReply> {
  reply.header("vary", "accept-encoding");
  const encoding = acceptedEncoding(reply);
  if (!encoding || body.length < SMALLEST_WORTH_COMPRESSING)
    return reply.send(body);

  const key = cacheKey && `${encoding} ${cacheKey}`;
  const kept = key && cache.get(key);
  const bytes = kept || (await ENCODERS[encoding](body));
  if (key && !kept) cache.set(key, bytes);
  return reply.header("content-encoding", encoding).send(bytes);
}

/** Ciphertext has no repeats to look for. Coding its 64 letters in six bits gives a quarter back, for next to no work. */
export function sendBase64(reply: FastifyReply, body: string): FastifyReply {
  reply.header("vary", "accept-encoding");
  if (
    body.length < SMALLEST_WORTH_COMPRESSING ||
    !new Negotiator(reply.request).encoding(["gzip"])
  )
    return reply.send(body);
  return reply.header("content-encoding", "gzip").send(
    gzipSync(body, {
      strategy: constants.Z_HUFFMAN_ONLY,
      windowBits: 9,
      memLevel: 6,
    }),
  );
}
