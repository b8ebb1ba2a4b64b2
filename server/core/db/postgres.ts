import { type Dialect, PostgresDialect } from "kysely";
import pg from "pg";

export function postgresDialect(connectionString: string): Dialect {
  // pg returns these as strings. Times, counts and sums here all fit a number.
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  types.setTypeParser(pg.types.builtins.NUMERIC, Number);

  const pool = new pg.Pool({
    connectionString,
    types,
    connectionTimeoutMillis: 30_000,
  });
  // A dropped connection fails its own query. Unheard, its event would end the process.
  pool.on("error", () => {});
  pool.on("connect", (client) => client.on("error", () => {}));
  return new PostgresDialect({ pool });
}
