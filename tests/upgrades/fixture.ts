import { readdirSync, readFileSync } from "node:fs";
import { cp, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { SQLITE_FILE } from "../../server/core/db/open.ts";
import { packageFile } from "../../server/core/package-files.ts";
import type { DeviceView } from "./device-view.ts";
import type { StoredDatabase } from "./indexed-db.ts";
import type { RecordedCall, RecordedCommand } from "./recordings.ts";
import type { Schema } from "./schema.ts";

export const FORMATS_FOLDER = packageFile("tests", "upgrades", "formats");
export const PACKED_DATABASE = join("store", `${SQLITE_FILE}.gz`);
export const BACKUP_FILE = "backup.tar";

/** What a format's folder holds as JSON, by file name. */
export interface Records {
  format: Schema & {
    /** The server's clock when the fixture was stored. */
    now: number;
    cookie: string;
    /** What the device showed, with its outbox still unsent. */
    view: DeviceView;
  };
  device: StoredDatabase[];
  calls: RecordedCall[];
  commands: RecordedCommand[];
}

export interface Fixture extends Records {
  number: number;
  folder: string;
}

function readFixture(folder: string): Records {
  const read = <Name extends keyof Records>(name: Name) =>
    JSON.parse(
      readFileSync(join(folder, `${name}.json`), "utf8"),
    ) as Records[Name];
  return {
    format: read("format"),
    device: read("device"),
    calls: read("calls"),
    commands: read("commands"),
  };
}

/** Oldest first. */
export function storedFixtures(): Fixture[] {
  return readdirSync(FORMATS_FOLDER)
    .filter((name) => /^\d+$/.test(name))
    .map((name) => {
      const folder = join(FORMATS_FOLDER, name);
      return { number: Number(name), folder, ...readFixture(folder) };
    })
    .sort((a, b) => a.number - b.number);
}

export async function inScratchFolder<Result>(
  work: (folder: string) => Promise<Result>,
): Promise<Result> {
  const folder = await mkdtemp(join(tmpdir(), "dogear-format-"));
  return work(folder).finally(() =>
    rm(folder, { recursive: true, force: true }),
  );
}

/** Runs `work` on a data folder that is as the fixture's release left it. */
export function inDataFolderOf<Result>(
  fixtureFolder: string,
  work: (dataFolder: string) => Promise<Result>,
): Promise<Result> {
  return inScratchFolder(async (folder) => {
    await cp(join(fixtureFolder, "store"), folder, { recursive: true });
    const packed = await readFile(join(fixtureFolder, PACKED_DATABASE));
    await writeFile(join(folder, SQLITE_FILE), gunzipSync(packed));
    return work(folder);
  });
}
