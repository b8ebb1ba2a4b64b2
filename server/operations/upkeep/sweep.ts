import { HOUR_MS } from "../../../protocol/store-day.ts";
import type { Store } from "../../core/services.ts";
import { queuePruning } from "./prune.ts";

const EXPIRING_TABLES = [
  "rate_limits",
  "email_codes",
  "tickets",
  "ad_tickets",
  "nodes",
] as const;

/** Deletes expired rows, every hour. */
export async function sweep(store: Store): Promise<number> {
  for (const table of EXPIRING_TABLES)
    await store.db
      .deleteFrom(table)
      .where("expires_at", "<", store.now())
      .execute();
  await queuePruning(store);
  return store.now() + HOUR_MS;
}
