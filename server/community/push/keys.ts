import type { Db } from "../../core/db/schema.ts";
import { readStoreValue, writeStoreValue } from "../../core/db/store-values.ts";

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
