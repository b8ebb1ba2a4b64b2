import { join } from "node:path";
import {
  type Dialect,
  Kysely,
  Migrator,
  type SelectQueryBuilder,
} from "kysely";
import { OperatorError } from "../errors.ts";
import type { Settings } from "../settings/settings.ts";
import { migrations } from "./migrations/index.ts";
import type { Db, Tables } from "./schema.ts";

export const SQLITE_FILE = "dogear.sqlite";

export interface Database {
  db: Db;
  /** Makes a query hold its rows until the transaction ends. */
  locking<Table extends keyof Tables, Row>(
    query: SelectQueryBuilder<Tables, Table, Row>,
  ): SelectQueryBuilder<Tables, Table, Row>;
}

async function chooseDialect({
  databaseUrl,
  dataFolder,
}: Settings): Promise<Dialect> {
  return databaseUrl
    ? (await import("./postgres.ts")).postgresDialect(databaseUrl)
    : (await import("./sqlite.ts")).sqliteDialect(
        join(dataFolder, SQLITE_FILE),
      );
}

async function migrate(db: Db): Promise<void> {
  const provider = { getMigrations: () => Promise.resolve(migrations) };
  const { error } = await new Migrator({
    db,
    provider,
    allowUnorderedMigrations: true,
  }).migrateToLatest();
  if (!error) return;
  await db.destroy();
  const unknown = /executed migration (\S+) is missing/.exec(
    (error as Error).message,
  )?.[1];
  throw unknown
    ? new Error(
        `it is from a newer Dogear (it has "${unknown}"). Upgrade, or restore a backup into an empty one.`,
      )
    : (error as Error);
}

export async function openDatabase(settings: Settings): Promise<Database> {
  try {
    const db = new Kysely<Tables>({ dialect: await chooseDialect(settings) });
    await migrate(db);
    // A SQLite transaction already holds the whole database.
    return {
      db,
      locking: (query) => (settings.databaseUrl ? query.forUpdate() : query),
    };
  } catch (error) {
    const { message, code } = error as NodeJS.ErrnoException;
    throw new OperatorError(
      "invalid",
      `The database could not be opened: ${message || code}`,
    );
  }
}
