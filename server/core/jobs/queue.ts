import { uuid } from "../../../protocol/ids.ts";
import type { Db } from "../db/schema.ts";
import type { Services, Wiring } from "../services.ts";

/**
 * A job runs at least once, so its handler must be safe to repeat. One that throws is retried.
 * One that returns a time runs again then.
 */
export type JobHandler<Payload> = (
  services: Services,
  payload: Payload,
) => Promise<number | void>;

type JobKind = keyof Wiring["jobs"];
type JobPayload<Kind extends JobKind> =
  Wiring["jobs"][Kind] extends JobHandler<infer Payload> ? Payload : never;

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
