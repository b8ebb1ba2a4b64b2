import type { Socket } from "node:net";
import { type Dialect, PostgresDialect } from "kysely";
import pg from "pg";
import { LONGEST_PREPARED, PREPARED_STATEMENTS } from "./prepared.ts";

const socketOf = (client: pg.PoolClient) =>
  (client as unknown as pg.Client).connection.stream as Socket;

/** PostgreSQL parses and plans a named statement once for each connection. Kysely names none. */
function nameStatements(client: pg.PoolClient): void {
  const names = new Map<string, string>();
  const query = client.query.bind(client);
  client.query = ((text: string, values: unknown[] = []) => {
    const isWorthIt =
      (values.length > 0 || text.startsWith("select ")) &&
      text.length <= LONGEST_PREPARED &&
      names.size < PREPARED_STATEMENTS;
    if (isWorthIt && !names.has(text)) names.set(text, `s${names.size}`);
    return query({ text, values, name: names.get(text) });
  }) as typeof client.query;
}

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
    nameStatements(client);
    // pg's own query_timeout would give the connection back to the pool in mid-transaction.
    socketOf(client).on("timeout", () =>
      socketOf(client).destroy(new Error("The database does not answer.")),
    );
  });
  pool.on("acquire", (client) => socketOf(client).setTimeout(patienceMs));
  pool.on("release", (_, client) => socketOf(client).setTimeout(0));
  return new PostgresDialect({ pool });
}
