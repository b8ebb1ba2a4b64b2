import { setTimeout as sleep } from "node:timers/promises";
import Sqlite from "better-sqlite3";
import {
  CompiledQuery,
  type DatabaseConnection,
  type Dialect,
  SqliteAdapter,
  SqliteDialect,
  SqliteDriver,
} from "kysely";

const BUSY_TIMEOUT_MS = 30_000;

/** A deferred transaction that reads and then writes fails when another process wrote between. */
class ImmediateDriver extends SqliteDriver {
  override async beginTransaction(
    connection: DatabaseConnection,
  ): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw("begin immediate"));
  }
}

/** Makes migrations run in a transaction, so that a crash or a second process meets none half done. */
class TransactionalAdapter extends SqliteAdapter {
  override get supportsTransactionalDdl(): boolean {
    return true;
  }
}

/** The switch to WAL ignores the busy timeout when two processes make a new file together. */
async function useWal(database: Sqlite.Database): Promise<void> {
  for (let waited = 0; ; waited += 50) {
    try {
      database.pragma("journal_mode = WAL");
      return;
    } catch (error) {
      const busy =
        error instanceof Sqlite.SqliteError &&
        error.code.startsWith("SQLITE_BUSY");
      if (!busy || waited > BUSY_TIMEOUT_MS) throw error;
      await sleep(50);
    }
  }
}

export async function sqliteDialect(file: string): Promise<Dialect> {
  const database = new Sqlite(file, { timeout: BUSY_TIMEOUT_MS });
  await useWal(database);
  database.pragma("synchronous = FULL");
  database.pragma("foreign_keys = ON");
  const standard = new SqliteDialect({ database });
  return {
    createDriver: () => new ImmediateDriver({ database }),
    createAdapter: () => new TransactionalAdapter(),
    createQueryCompiler: () => standard.createQueryCompiler(),
    createIntrospector: (db) => standard.createIntrospector(db),
  };
}
