import { ECDH } from "node:crypto";
import * as v from "valibot";
import type { PushSettings } from "../../core/settings/settings.ts";

/** The server posts to a subscription's address, so only the browsers' own services are accepted. */
const BROWSER_SERVICES =
  /^https:\/\/(fcm\.googleapis\.com|android\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com|[\w.-]+\.push\.apple\.com|[\w.-]+\.notify\.windows\.com)$/;

const AUTH_BYTES = 16;
const PUBLIC_KEY_BYTES = 65;

function isPublicKey(key: string): boolean {
  const bytes = Buffer.from(key, "base64url");
  try {
    return (
      ECDH.convertKey(bytes, "prime256v1").length === bytes.length &&
      bytes.length === PUBLIC_KEY_BYTES
    );
  } catch {
    return false;
  }
}

const subscription = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    endpoint: v.string(),
    keys: v.object({
      p256dh: v.pipe(v.string(), v.check(isPublicKey)),
      auth: v.pipe(
        v.string(),
        v.check((auth) => Buffer.from(auth, "base64url").length >= AUTH_BYTES),
      ),
    }),
  }),
);

export type Subscription = v.InferOutput<typeof subscription>;

/** Undefined unless it is a well-formed subscription to a known push service. */
export function parseSubscription(
  json: string,
  { extraOrigins }: PushSettings,
): Subscription | undefined {
  const parsed = v.safeParse(subscription, json);
  const url = parsed.success ? URL.parse(parsed.output.endpoint) : null;
  if (!parsed.success || !url || url.username || url.password) return undefined;
  const isKnown =
    BROWSER_SERVICES.test(url.origin) || extraOrigins.includes(url.origin);
  return isKnown ? { ...parsed.output, endpoint: url.href } : undefined;
}
