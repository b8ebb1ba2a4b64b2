import { stat } from "node:fs/promises";
import { join, resolve } from "node:path";
import { OperatorError } from "../core/errors.ts";
import { runningNodes } from "../core/nodes.ts";
import type { Services } from "../core/services.ts";
import { settingsPath } from "../core/settings/file.ts";
import { counted } from "../core/words.ts";
import type { Totals } from "../operations/backup/format.ts";
import {
  checkBackup,
  isBackup,
  restoreBackup,
} from "../operations/backup/restore-backup.ts";
import { writeBackup } from "../operations/backup/write-backup.ts";
import { say, sayJson, withServices } from "./terminal.ts";

function sizeOf({ rows, files }: Totals): string {
  return `${counted(rows, "row")} and ${counted(files, "media file")}`;
}

function explain(outcome: string) {
  return (error: Error): never => {
    throw error instanceof OperatorError
      ? error
      : new OperatorError("invalid", `${outcome}: ${error.message}`);
  };
}

/** Settings may hold keys, and a restore is often under other ones, so a backup leaves them out. */
async function filesLeftOut({ settings }: Services): Promise<string[]> {
  const path = settingsPath(process.env);
  const hasFile = await stat(path).catch(() => undefined);
  const { icon } = settings.brand;
  return [
    ...(hasFile ? [path] : []),
    ...(icon ? [resolve(settings.dataFolder, icon)] : []),
  ];
}

export function backUp(
  path: string,
  { media, json }: { media: boolean; json?: boolean },
): Promise<void> {
  return withServices(async (services) => {
    const existing = await stat(path).catch(() => undefined);
    if (
      existing &&
      (!existing.isFile() || (existing.size > 0 && !(await isBackup(path))))
    )
      throw new OperatorError(
        "invalid",
        `${path} exists and is not a backup. Name another file.`,
      );
    const totals = await writeBackup(services, path, { media });
    const leftOut = await filesLeftOut(services);
    if (json) return sayJson({ file: path, ...totals, leftOut });
    say(`Backed up ${sizeOf(totals)} to ${path}.`);
    say(
      `Settings are not in a backup. Keep your own copy of ${[...leftOut, "any DOGEAR_* variables"].join(" and ")}.`,
    );
  }).catch(explain("No backup was made"));
}

/** A restore by mistake can be undone from this file. No media is ever deleted, so it needs none. */
async function keepPresentState(
  services: Services,
): Promise<string | undefined> {
  const holdsAny = (table: "books" | "accounts") =>
    services.db.selectFrom(table).select("id").limit(1).executeTakeFirst();
  if (!(await holdsAny("books")) && !(await holdsAny("accounts")))
    return undefined;
  const path = join(
    services.settings.dataFolder,
    `before-restore-${services.now()}.tar`,
  );
  await writeBackup(services, path, { media: false });
  return path;
}

/** A server would go on taking payments that the restore then erases. */
async function requireNoServer(services: Services): Promise<void> {
  const nodes = (await runningNodes(services)).map(
    ({ host, pid }) => `process ${pid} on ${host}`,
  );
  if (nodes.length > 0)
    throw new OperatorError(
      "invalid",
      `Nothing was restored: this store is being served, by ${nodes.join(" and ")}. Stop the server first, or add --force and lose what readers do meanwhile.`,
    );
}

export function restore(
  path: string,
  { force, json }: { force?: boolean; json?: boolean },
): Promise<void> {
  return withServices(async (services) => {
    const manifest = await checkBackup(path);
    if (!force) await requireNoServer(services);
    const previous = await keepPresentState(services);
    const totals = await restoreBackup(services, path, manifest);
    if (json) return sayJson({ ...totals, previous });
    say(`Restored ${sizeOf(totals)}, as of ${totals.createdAt}.`);
    say("Settings are not in a backup, so they are as they were.");
    if (previous) say(`What the store held until now is in ${previous}.`);
  }).catch(explain("Nothing was restored"));
}
