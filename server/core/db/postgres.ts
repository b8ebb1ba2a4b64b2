import type { Socket } from "node:net";
import { type Dialect, PostgresDialect } from "kysely";
import pg from "pg";

const socketOf = (client: pg.PoolClient) =>
  (client as unknown as pg.Client).connection.stream as Socket;

/** With `patienceMs`, a database that stays silent for that long fails the query. */
export function postgresDialect(
  connectionString: string,
  patienceMs = 0,
): Dialect {
  // pg returns these as strings. Times, counts and sums here all fit a number.
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  types.setTypeParser(pg.types.builtins.NUMERIC, Number);

  const pool = new pg.Pool({
    connectionString,
    types,
    connectionTimeoutMillis: patienceMs || 30_000,
  });
  // A dropped connection fails its own query. Unheard, its event would end the process.
  pool.on("error", () => {});
  pool.on("connect", (client) => {
    client.on("error", () => {});
    // pg's own query_timeout would give the connection back to the pool in mid-transaction.
    socketOf(client).on("timeout", () =>
      socketOf(client).destroy(new Error("The database does not answer.")),
    );
  });
  pool.on("acquire", (client) => socketOf(client).setTimeout(patienceMs));
  pool.on("release", (_, client) => socketOf(client).setTimeout(0));
  return new PostgresDialect({ pool });
}
