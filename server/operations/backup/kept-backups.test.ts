import { mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DAY_MS, HOUR_MS } from "../../../protocol/store-day.ts";
import { addBook } from "../../../tests/kit/server/books.ts";
import { openSite } from "../../../tests/kit/server/site.ts";
import { OPERATOR } from "../../core/actor.ts";
import { runDueJobs } from "../../core/jobs/run.ts";
import { readSettings } from "../../core/settings/settings.ts";
import { examine } from "../doctor.ts";
import { sweep } from "../upkeep/sweep.ts";
import {
  backupPath,
  keepBackupWithin,
  keptBackups,
  listBackups,
} from "./kept-backups.ts";
import { checkBackup } from "./restore-backup.ts";

const finding = async (services) =>
  (await examine(services, OPERATOR)).find(({ check }) => check === "backups");

test("a store backs itself up by default, but not as it starts, and the doctor says when it has not", async () => {
  expect(readSettings({}, true).backups.everyHours).toBe(0);
  const { services, clock } = await openSite();
  async function after(ms) {
    clock.now += ms;
    await sweep(services);
    await runDueJobs(services, expect.fail);
    return listBackups(services, OPERATOR);
  }
  const none = { isRunning: false, backups: [] };
  expect(await after(0)).toEqual(none);
  await addBook(services);
  expect(await after(HOUR_MS)).toEqual(none);
  expect((await finding(services)).result).toBe("warning");
  expect((await after(HOUR_MS)).backups).toMatchObject([{ hasMedia: true }]);
  expect((await finding(services)).result).toBe("ok");
  expect((await after(HOUR_MS)).backups).toHaveLength(1);
  clock.now += 2 * DAY_MS;
  expect((await finding(services)).result).toBe("warning");
  expect((await after(0)).backups).toHaveLength(2);
});

test("on a small disk, backups leave out media, then are fewer, then stop with the newest kept", async () => {
  const { services, clock } = await openSite();
  await addBook(services);
  await services.media.put("film.mp4", new Uint8Array(1e6));
  const folder = join(services.settings.dataFolder, "backups");
  mkdirSync(folder);
  async function backUp(freeBytes) {
    clock.now += DAY_MS;
    await keepBackupWithin(services, freeBytes);
    return keptBackups(services);
  }
  const [{ time, bytes, hasMedia }] = await backUp(10e6);
  expect(hasMedia).toBe(false);
  await checkBackup(backupPath(services, time));
  expect((await finding(services)).detail).toContain("too little room");
  await backUp(10e6);
  expect(await backUp(10e6)).toHaveLength(3);
  expect(await backUp(1.5 * bytes)).toHaveLength(2);

  const newest = `backup-${clock.now}-no-media.tar`;
  await expect(backUp(0)).rejects.toThrow("too little room");
  expect(readdirSync(folder)).toEqual([newest]);
});
