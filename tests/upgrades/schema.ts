import { readFileSync } from "node:fs";
import { migrations } from "../../server/core/db/migrations/index.ts";
import { digest } from "../../server/core/digest.ts";
import { packageFile } from "../../server/core/package-files.ts";
import { openDatabase } from "../../src/data/database.ts";

export interface Schema {
  /** A digest of each server migration, by name. */
  migrations: Record<string, string>;
  dexie: {
    version: number;
    /** Each table's key, and then its indexes. */
    tables: Record<string, string[]>;
  };
}

/** Comments and formatting may change. */
function digestOfMigration(name: string): string {
  const source = readFileSync(
    packageFile("server", "core", "db", "migrations", `${name}.ts`),
    "utf8",
  );
  const code = source
    .replace(/^\s*(\/\/.*|\/\*[^]*?\*\/)$/gm, "")
    .replace(/\s+/g, "")
    .replace(/,(?=[)\]}])/g, "");
  return digest(code, 16);
}

export function todaysSchema(): Schema {
  const db = openDatabase("never opened");
  return {
    migrations: Object.fromEntries(
      Object.keys(migrations).map((name) => [name, digestOfMigration(name)]),
    ),
    dexie: {
      version: db.verno,
      tables: Object.fromEntries(
        db.tables.map(({ name, schema }) => [
          name,
          [schema.primKey, ...schema.indexes].map(({ src }) => src),
        ]),
      ),
    },
  };
}

/** What `today` has changed or taken away, of a schema that was released. */
export function brokenPromises(released: Schema, today: Schema): string[] {
  const changed = Object.entries(released.migrations)
    .filter(([name, sum]) => today.migrations[name] !== sum)
    .map(([name]) => `The migration ${name} was changed or removed.`);
  const lost = Object.entries(released.dexie.tables)
    .filter(([name, parts]) => {
      const now = today.dexie.tables[name];
      return (
        !now || now[0] !== parts[0] || parts.some((part) => !now.includes(part))
      );
    })
    .map(
      ([name]) =>
        `Dexie's table ${name} was removed, or lost its key or an index.`,
    );
  const isSilent =
    today.dexie.version <= released.dexie.version &&
    JSON.stringify(today.dexie) !== JSON.stringify(released.dexie);
  return [
    ...changed,
    ...lost,
    ...(isSilent ? ["Dexie's tables changed with no new version."] : []),
  ];
}

/** What `today` has that no stored format does. Storing one makes those before it run the upgrade. */
export function unstoredUpgrades(stored: Schema[], today: Schema): string[] {
  const isStored = stored.some(
    ({ dexie }) => dexie.version === today.dexie.version,
  );
  return [
    ...Object.keys(today.migrations).filter(
      (name) => !stored.some((schema) => name in schema.migrations),
    ),
    ...(isStored ? [] : [`Dexie version ${today.dexie.version}`]),
  ];
}
