import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { writeFile, open } from "node:fs/promises";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { extract } from "tar-stream";
import { replaceAll } from "../../core/db/replace-all.ts";
import { digest } from "../../core/digest.ts";
import { OperatorError } from "../../core/errors.ts";
import type { Services } from "../../core/services.ts";
import {
  type SettingsContent,
  writeStoreSettings,
} from "../../core/settings/file.ts";
import type { Env } from "../../core/settings/settings.ts";
import { listErased, eraseAgain } from "./erasures.ts";
import {
  CHECKSUM,
  type Entry,
  MANIFEST,
  type Manifest,
  MEDIA,
  TABLES,
  type Totals,
  unpackRows,
  SETTINGS,
  ICON,
} from "./format.ts";
import { holdStaff } from "./present-staff.ts";

/** A tar file opens with the name of its first entry. */
export async function isBackup(path: string): Promise<boolean> {
  const file = await open(path);
  const { buffer: start } = await file
    .read(Buffer.alloc(MANIFEST.length))
    .finally(() => file.close());
  return start.toString() === MANIFEST;
}

async function* entriesOf(path: string, prefix = ""): AsyncGenerator<Entry> {
  const tar = extract();
  const file = createReadStream(path).on("error", (error) =>
    tar.destroy(error),
  );
  file.pipe(tar as unknown as NodeJS.WritableStream);
  try {
    for await (const entry of tar) {
      const { name } = entry.header;
      if (name.startsWith(prefix))
        yield { name, bytes: await buffer(entry as AsyncIterable<Buffer>) };
      else entry.resume();
    }
  } finally {
    file.destroy();
  }
}

/** Reads all of it, and changes nothing. */
export async function checkBackup(path: string): Promise<Manifest> {
  if (!(await isBackup(path)))
    throw new OperatorError("invalid", `${path} is not a Dogear backup.`);
  const hash = createHash("sha256");
  let manifest = "";
  let stated = "";
  try {
    for await (const { name, bytes } of entriesOf(path)) {
      if (name === MANIFEST) manifest = bytes.toString();
      if (name === CHECKSUM) stated = bytes.toString();
      else hash.update(name).update(bytes);
    }
  } catch {
    stated = "";
  }
  if (stated !== hash.digest("hex"))
    throw new OperatorError(
      "invalid",
      `${path} is damaged or cut short. Nothing was restored.`,
    );
  return JSON.parse(manifest) as Manifest;
}

export async function restoreBackup(
  services: Services,
  path: string,
  { createdAt, migrations }: Manifest,
): Promise<Totals> {
  const totals = { createdAt, rows: 0, files: 0 };
  for await (const { name, bytes } of entriesOf(path, MEDIA)) {
    await services.media.put(name.slice(MEDIA.length), bytes);
    totals.files++;
  }
  async function* pages() {
    for await (const { name, bytes } of entriesOf(path, TABLES)) {
      const rows = await unpackRows(bytes);
      totals.rows += rows.length;
      yield { table: name.split("/")[1] ?? "", rows };
    }
  }
  const erased = await listErased(services.db);
  const putStaffBack = await holdStaff(services.db);
  await replaceAll(services, migrations, pages(), async (db) => {
    await eraseAgain(services, db, erased);
    await putStaffBack(db);
  });
  return totals;
}

/** False for a backup that holds no settings. */
export async function restoreSettings(
  { settings }: Services,
  path: string,
  env: Env,
): Promise<boolean> {
  let content: SettingsContent | undefined;
  for await (const { bytes } of entriesOf(path, SETTINGS))
    content = JSON.parse(String(bytes)) as SettingsContent;
  if (!content) return false;
  // Under a name of its own: its old path may lie anywhere.
  for await (const { bytes } of entriesOf(path, ICON)) {
    const icon = `icon-${digest(bytes, 8)}`;
    await writeFile(join(settings.dataFolder, icon), bytes);
    content = { ...content, "brand.icon": icon };
  }
  await writeStoreSettings(env, content);
  return true;
}
