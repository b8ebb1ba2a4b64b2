import type { Db } from "../db/schema.ts";
import { readStoreValue } from "../db/store-values.ts";
import { type Env, readSettings, type Settings } from "./settings.ts";

/** Settings changed in the studio live in the database. They beat the file, and the environment beats them. */

export const LIVE_SETTINGS = "settings";
const REFRESH_MS = 2000;

type Holder = { db: Db; settings: Settings };

const applied = new WeakMap<Settings, string>();

export async function readLiveValues(db: Db): Promise<Env> {
  return (await readStoreValue<Env>(db, LIVE_SETTINGS)) ?? {};
}

/** Throws if a value is wrong. */
export function withLiveValues(
  { source, demo }: Settings,
  live: Env,
): Settings {
  const free = Object.entries(live).filter(
    ([name]) => !source.fixed.includes(name),
  );
  const merged = { ...source.values, ...Object.fromEntries(free) };
  return { ...readSettings(merged, demo), source };
}

/** Changes `settings` in place, since every part of a server holds that one object. */
export async function refreshSettings({ db, settings }: Holder): Promise<void> {
  const live = await readLiveValues(db);
  const json = JSON.stringify(live);
  if (json === (applied.get(settings) ?? "{}")) return;
  Object.assign(settings, withLiveValues(settings, live));
  applied.set(settings, json);
}

/** Follows what other nodes change, until the function that it returns is called. */
export function watchSettings(
  holder: Holder,
  report: (error: unknown) => void,
): () => void {
  const timer = setInterval(
    () => void refreshSettings(holder).catch(report),
    REFRESH_MS,
  );
  return () => clearInterval(timer);
}
