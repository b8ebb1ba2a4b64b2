import { OperatorError } from "../errors.ts";
import { settingsTogether } from "./values.ts";

export function readS3Settings(env: Record<string, string | undefined>) {
  const keys = settingsTogether(env, {
    url: "DOGEAR_S3_URL",
    accessKeyId: "DOGEAR_S3_ACCESS_KEY",
    secretAccessKey: "DOGEAR_S3_SECRET_KEY",
  });
  if (!keys) return undefined;
  const url = URL.parse(keys.url);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.search)
    throw new OperatorError(
      "bad-settings",
      "DOGEAR_S3_URL must be a bucket's address, such as https://s3.eu-west-1.amazonaws.com/my-bucket.",
    );
  const inHost = /(?:^|\.)s3[.-]([a-z]+-[a-z]+-\d+)\./.exec(url.hostname)?.[1];
  return {
    ...keys,
    url: url.href.replace(/\/$/, ""),
    region: env.DOGEAR_S3_REGION || inHost || "us-east-1",
  };
}

export type S3Settings = NonNullable<ReturnType<typeof readS3Settings>>;
