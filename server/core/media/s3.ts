import { AwsClient } from "aws4fetch";
import { DomUtils, parseDocument } from "htmlparser2";
import pRetry from "p-retry";
import type { S3Settings } from "../settings/settings.ts";
import { checkMediaName, isMediaName, type Media } from "./media.ts";

const RETRIES = 3;
const TIMEOUT_MS = 30_000;

function textsOf(tag: string, xml: string): string[] {
  return DomUtils.getElementsByTagName(
    tag,
    parseDocument(xml, { xmlMode: true }),
  ).map(DomUtils.textContent);
}

/** The bucket stays private: paid pictures are served only through the store's own checks. */
export function s3Media({ url, ...credentials }: S3Settings): Media {
  const client = new AwsClient({
    ...credentials,
    service: "s3",
    retries: RETRIES,
  });

  /** The client itself retries a 5xx, but not a connection that is cut or silent. */
  function exchange(path: string, init: RequestInit) {
    return pRetry(
      async () => {
        const signal = AbortSignal.timeout(TIMEOUT_MS);
        const response = await client.fetch(url + path, {
          ...init,
          redirect: "manual",
          signal,
        });
        return { response, body: Buffer.from(await response.arrayBuffer()) };
      },
      { retries: RETRIES, minTimeout: 100 },
    ).catch((error: Error) => {
      throw new Error(
        `The media storage cannot be reached: ${(error.cause instanceof Error ? error.cause : error).message}`,
      );
    });
  }

  /** Resolves to nothing for a file that is not there. */
  async function send(
    path: string,
    init: RequestInit = {},
  ): Promise<Buffer | undefined> {
    const { response, body } = await exchange(path, init);
    if (response.ok) return body;
    const [code = ""] = textsOf("Code", String(body));
    if (code === "NoSuchKey") return undefined;
    throw new Error(`The media storage answered ${response.status} ${code}.`);
  }

  async function* listing(): AsyncIterable<string> {
    let token = "";
    do {
      const from = token && `&continuation-token=${encodeURIComponent(token)}`;
      const page = String((await send(`?list-type=2${from}`)) ?? "");
      yield page;
      token = textsOf("NextContinuationToken", page)[0] ?? "";
    } while (token);
  }

  return {
    async put(name, bytes) {
      checkMediaName(name);
      await send(`/${name}`, { method: "PUT", body: new Uint8Array(bytes) });
    },
    get: async (name) => (isMediaName(name) ? send(`/${name}`) : undefined),
    async remove(name) {
      checkMediaName(name);
      await send(`/${name}`, { method: "DELETE" });
    },
    async *names() {
      for await (const page of listing())
        yield* textsOf("Key", page).filter(isMediaName);
    },
    async totalBytes() {
      let total = 0;
      for await (const page of listing())
        for (const size of textsOf("Size", page)) total += Number(size);
      return total;
    },
  };
}
