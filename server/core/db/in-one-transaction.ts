import type { Services } from "../services.ts";

/** Runs any use cases as one change: each transaction that they begin is part of this one. */
export function inOneTransaction<Result>(
  services: Services,
  work: (services: Services) => Promise<Result>,
): Promise<Result> {
  return services.db.transaction().execute((db) => {
    const joined = {
      execute: (inner: (handle: typeof db) => Promise<unknown>) => inner(db),
    };
    // Kysely refuses to nest them.
    Object.defineProperty(db, "transaction", { value: () => joined });
    return work({ ...services, db });
  });
}
