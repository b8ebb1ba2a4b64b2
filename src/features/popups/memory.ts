import type { PopupMemory } from "../../data/preference-types.ts";
import { readPreference, writePreference } from "../../data/preferences.ts";
import { BLANK_MEMORY } from "./rules.ts";

const KEYS = Object.keys(BLANK_MEMORY) as (keyof PopupMemory)[];

export function readMemory(): PopupMemory {
  const stored = KEYS.map((key) => [key, readPreference(key)] as const);
  return {
    ...BLANK_MEMORY,
    ...Object.fromEntries(stored.filter(([, value]) => value !== undefined)),
  };
}

export function remember(changes: Partial<PopupMemory>): void {
  for (const key of KEYS)
    if (key in changes) writePreference(key, changes[key]);
}
