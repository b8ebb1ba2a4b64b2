import { uuid } from "../../../protocol/ids.ts";
import type { Db } from "../db/schema.ts";
import type { Services } from "../services.ts";
import type { JobKind, JobPayload } from "../../wiring/jobs.ts";

interface JobOptions {
  runAt?: number;
  /** While a job of this kind and key waits, another is not queued. */
  key?: string;
}

/** `db` is the transaction that causes the job, so that both happen or neither. */
export async function queueJob<Kind extends JobKind>(
  { services, db }: { services: Services; db: Db },
  kind: Kind,
  payload: JobPayload<Kind>,
  { runAt = services.now(), key = uuid(services.random) }: JobOptions = {},
): Promise<void> {
  await db
    .insertInto("jobs")
    .values({
      id: `${kind} ${key}`,
      kind,
      payload: JSON.stringify(payload),
      run_at: runAt,
      claims: 0,
      failures: 0,
    })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}
