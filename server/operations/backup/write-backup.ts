import { createHash, randomUUID } from "node:crypto";
import { existsSync, createWriteStream } from "node:fs";
import { readFile, rename, rm } from "node:fs/promises";
import { resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import { pack } from "tar-stream";
import { MIGRATIONS_TABLE } from "../../core/db/migrate.ts";
import { withSnapshot } from "../../core/db/snapshot.ts";
import { removeWhenGone } from "../../core/remove-when-gone.ts";
import type { Services } from "../../core/services.ts";
import type { SettingsContent } from "../../core/settings/file.ts";
import {
  CHECKSUM,
  MANIFEST,
  type Manifest,
  MEDIA,
  packRows,
  TABLES,
  type Totals,
  SETTINGS,
  ICON,
} from "./format.ts";

const TAR_BLOCK = 512;

type Add = (name: string, bytes: Buffer) => Promise<void>;

function addTables(
  services: Services,
  add: Add,
  totals: Totals,
): Promise<void> {
  return withSnapshot(services, async (snapshot) => {
    const manifest: Manifest = { createdAt: totals.createdAt, migrations: [] };
    for await (const rows of snapshot.pages(MIGRATIONS_TABLE))
      manifest.migrations.push(...rows.map(({ name }) => String(name)));
    await add(MANIFEST, Buffer.from(JSON.stringify(manifest)));
    for (const table of snapshot.tables) {
      let page = 0;
      for await (const rows of snapshot.pages(table)) {
        await add(`${TABLES}${table}/${++page}.json.gz`, await packRows(rows));
        totals.rows += rows.length;
      }
    }
  });
}

async function addSettings(
  { settings }: Services,
  add: Add,
  content: SettingsContent,
): Promise<void> {
  await add(SETTINGS, Buffer.from(JSON.stringify(content)));
  const { icon } = settings.brand;
  const path = icon && resolve(settings.dataFolder, icon);
  if (path && existsSync(path)) await add(ICON, await readFile(path));
}

/** After the rows: a file is stored before any row names it, so none can be missed. */
async function addMedia(
  { media }: Services,
  add: Add,
  totals: Totals,
): Promise<void> {
  for await (const name of media.names()) {
    const bytes = await media.get(name);
    if (!bytes) continue;
    await add(MEDIA + name, bytes);
    totals.files++;
  }
}

/** The file appears under its name only once it is whole. */
export async function writeBackup(
  services: Services,
  path: string,
  {
    media = true,
    settings,
    mostBytes = Infinity,
  }: { media?: boolean; settings?: SettingsContent; mostBytes?: number } = {},
): Promise<Totals> {
  const totals = {
    createdAt: new Date(services.now()).toISOString(),
    rows: 0,
    files: 0,
  };
  const partial = `${path}.${randomUUID()}.partial`;
  const stopWatching = removeWhenGone(partial);
  const tar = pack();
  const hash = createHash("sha256");
  const written = pipeline(
    tar as AsyncIterable<Buffer>,
    // It holds readers' addresses and the push keys.
    createWriteStream(partial, { mode: 0o600, flush: true }),
  );
  let size = 0;
  const add: Add = (name, bytes) =>
    new Promise((done, fail) => {
      size += (1 + Math.ceil(bytes.length / TAR_BLOCK)) * TAR_BLOCK;
      if (size > mostBytes)
        return fail(new Error("The disk has too little room for a backup."));
      if (name !== CHECKSUM) hash.update(name).update(bytes);
      tar.entry({ name }, bytes, (error) => (error ? fail(error) : done()));
    });
  async function fill(): Promise<void> {
    await addTables(services, add, totals);
    if (settings) await addSettings(services, add, settings);
    if (media) await addMedia(services, add, totals);
    await add(CHECKSUM, Buffer.from(hash.digest("hex")));
    tar.finalize();
  }
  try {
    await Promise.all([written, fill()]);
    await rename(partial, path);
    return totals;
  } finally {
    tar.destroy();
    await rm(partial, { force: true });
    stopWatching();
  }
}
