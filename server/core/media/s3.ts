import { AwsClient } from "aws4fetch";
import {
  allNamed,
  firstNamed,
  lineOf,
  parseXml,
} from "../../manuscripts/markup/dom.ts";
import { checkMediaName, isMediaName, type Media } from "./media.ts";
import type { S3Settings } from "../settings/media.ts";

const RETRIES = 3;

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
    const code = lineOf(firstNamed(parseXml(await response.text()), "code"));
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
        const page = parseXml((await response?.text()) ?? "");
        yield* allNamed(page, "key").map(lineOf).filter(isMediaName);
        token = lineOf(firstNamed(page, "nextcontinuationtoken"));
      } while (token);
    },
  };
}
