import { mkdir, readdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { HOUR_MS } from "../../../protocol/store-day.ts";
import { type Actor, authorize, OPERATOR } from "../../core/actor.ts";
import { runApart } from "../../core/jobs/apart.ts";
import { queueJob } from "../../core/jobs/queue.ts";
import type { Services } from "../../core/services.ts";
import { storeSettingsIn } from "../../core/settings/file.ts";

/** The backups that the store makes itself, in its data folder. They are known by their time. */

const FILE = /^backup-(\d+)\.tar$/;

const folderOf = ({ settings }: Services) =>
  join(settings.dataFolder, "backups");

export const backupPath = (services: Services, time: number) =>
  join(folderOf(services), `backup-${time}.tar`);

/** Newest first. */
export async function listBackups(services: Services, actor: Actor) {
  authorize(actor);
  const names = await readdir(folderOf(services)).catch(() => []);
  const times = names.flatMap((name) => Number(FILE.exec(name)?.[1]) || []);
  const job = await services.db
    .selectFrom("jobs")
    .select("id")
    .where("kind", "=", "backup")
    .executeTakeFirst();
  return {
    isRunning: !!job,
    backups: await Promise.all(
      times
        .sort((a, b) => b - a)
        .map(async (time) => ({
          time,
          bytes: (await stat(backupPath(services, time))).size,
        })),
    ),
  };
}

export async function orderBackup(
  services: Services,
  actor: Actor,
): Promise<void> {
  authorize(actor);
  await queueJob({ services, db: services.db }, "backup", {}, { key: "next" });
}

/** For the hourly sweep, which may come a little before the hour is up. */
export async function orderBackupIfDue(services: Services): Promise<void> {
  const { everyHours } = services.settings.backups;
  if (!everyHours) return;
  const [newest] = (await listBackups(services, OPERATOR)).backups;
  if (services.now() - (newest?.time ?? 0) > (everyHours - 0.5) * HOUR_MS)
    await orderBackup(services, OPERATOR);
}

export function backupJob(services: Services): Promise<void> {
  return runApart(services, "keepBackup", undefined);
}

/** The oldest go only once the new one is whole. */
export async function keepBackup(services: Services): Promise<void> {
  const { writeBackup } = await import("./write-backup.ts");
  await mkdir(folderOf(services), { recursive: true });
  await writeBackup(services, backupPath(services, services.now()), {
    settings: storeSettingsIn(services.settings),
  });
  const { backups } = await listBackups(services, OPERATOR);
  for (const { time } of backups.slice(services.settings.backups.kept))
    await rm(backupPath(services, time));
}
