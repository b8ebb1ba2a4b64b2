import { HOUR_MS } from "../../../protocol/store-day.ts";
import type { Db } from "../../core/db/schema.ts";
import { readStoreValue, writeStoreValue } from "../../core/db/store-values.ts";
import type { Services } from "../../core/services.ts";

export interface VapidKeys {
  publicKey: string;
  privateKey: string;
}

/** Made once and kept in the database: under new keys every subscription would be dead. */
export async function vapidKeys(db: Db): Promise<VapidKeys> {
  const stored = await readStoreValue<VapidKeys>(db, "vapid");
  if (stored) return stored;
  const { generateVAPIDKeys } = await import("web-push");
  await writeStoreValue(db, "vapid", generateVAPIDKeys(), "keep");
  return vapidKeys(db);
}

/** A token lasts twelve hours, and Apple asks that it be made no more than once an hour. */
const TOKEN_KEPT_MS = 6 * HOUR_MS;

const tokens = new WeakMap<
  Services["settings"],
  Map<string, { header: string; madeAt: number }>
>();

/** The Authorization header for an endpoint's push service. */
export async function vapidHeader(
  services: Services,
  contact: string,
  endpoint: string,
): Promise<string> {
  const { publicKey, privateKey } = await vapidKeys(services.db);
  const { getVapidHeaders } = await import("web-push");
  const { origin } = new URL(endpoint);
  const made =
    tokens.get(services.settings) ??
    new Map<string, { header: string; madeAt: number }>();
  tokens.set(services.settings, made);
  const kept = made.get(origin + publicKey);
  if (kept && services.now() - kept.madeAt < TOKEN_KEPT_MS) return kept.header;
  const header = getVapidHeaders(
    origin,
    contact,
    publicKey,
    privateKey,
    "aes128gcm",
  ).Authorization;
  made.set(origin + publicKey, { header, madeAt: services.now() });
  return header;
}
