import { AwsClient } from "aws4fetch";
import { DomUtils, parseDocument } from "htmlparser2";
import type { S3Settings } from "../settings/media.ts";
import { checkMediaName, isMediaName, type Media } from "./media.ts";

const RETRIES = 3;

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

  /** Resolves to nothing for a file that is not there. */
  async function send(
    path: string,
    init: RequestInit = {},
  ): Promise<Response | undefined> {
    const response = await client
      .fetch(url + path, { ...init, redirect: "manual" })
      .catch((error: Error) => {
        throw new Error(
          `The media storage cannot be reached: ${(error.cause instanceof Error ? error.cause : error).message}`,
        );
      });
    if (response.ok) return response;
    const code = textsOf("Code", await response.text())[0] ?? "";
    if (code === "NoSuchKey") return undefined;
    throw new Error(`The media storage answered ${response.status} ${code}.`);
  }

  return {
    async put(name, bytes) {
      checkMediaName(name);
      const response = await send(`/${name}`, {
        method: "PUT",
        body: new Uint8Array(bytes),
      });
      await response?.body?.cancel();
    },
    async get(name) {
      const response = isMediaName(name) ? await send(`/${name}`) : undefined;
      return response && Buffer.from(await response.arrayBuffer());
    },
    async *names() {
      let token = "";
      do {
        const from =
          token && `&continuation-token=${encodeURIComponent(token)}`;
        const response = await send(`?list-type=2${from}`);
        const page = (await response?.text()) ?? "";
        yield* textsOf("Key", page).filter(isMediaName);
        token = textsOf("NextContinuationToken", page)[0] ?? "";
      } while (token);
    },
  };
}
