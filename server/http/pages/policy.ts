import { createHash } from "node:crypto";
import type { StoreConfig } from "../../../protocol/accounts.ts";

type Sources = Partial<Record<"script" | "connect" | "frame" | "img", string>>;

const STRIPE_SCRIPTS = "https://js.stripe.com https://*.js.stripe.com";
const GOOGLE_ADS =
  "https://*.doubleclick.net https://*.googlesyndication.com https://*.adtrafficquality.google https://www.google.com";

export const STRIPE: Sources = {
  script: STRIPE_SCRIPTS,
  frame: `${STRIPE_SCRIPTS} https://hooks.stripe.com`,
  connect: "https://api.stripe.com",
};

export function trackerSources({
  rewardedAdUnit,
  displayAdUnit,
  pixelId,
  sentryDsn,
}: StoreConfig["tags"] = {}): Sources[] {
  return [
    (rewardedAdUnit ?? displayAdUnit)
      ? {
          script: GOOGLE_ADS,
          connect: GOOGLE_ADS,
          frame: GOOGLE_ADS,
          img: GOOGLE_ADS,
        }
      : {},
    pixelId
      ? {
          script: "https://connect.facebook.net",
          connect: "https://www.facebook.com",
          img: "https://www.facebook.com",
        }
      : {},
    sentryDsn ? { connect: new URL(sentryDsn).origin } : {},
  ];
}

function inlineHashes(html: string, tag: "script" | "style"): string {
  return [...html.matchAll(new RegExp(`<${tag}>(.*?)</${tag}>`, "gs"))]
    .map(
      ([, body = ""]) =>
        ` 'sha256-${createHash("sha256").update(body).digest("base64")}'`,
    )
    .join("");
}

/** Nothing runs or styles but this origin's files, the shell's own inline blocks and the services given. */
export function contentSecurityPolicy(
  shell: string,
  services: Sources[] = [],
): string {
  const allowed = (kind: keyof Sources) =>
    services
      .map((service) => (service[kind] ? ` ${service[kind]}` : ""))
      .join("");
  return [
    "default-src 'self'",
    `script-src 'self'${inlineHashes(shell, "script")}${allowed("script")}`,
    allowed("frame") && `frame-src${allowed("frame")}`,
    allowed("connect") && `connect-src 'self'${allowed("connect")}`,
    `style-src 'self'${inlineHashes(shell, "style")}`,
    `img-src 'self' blob: data:${allowed("img")}`,
    "media-src 'self' blob:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ]
    .filter(Boolean)
    .join("; ");
}
