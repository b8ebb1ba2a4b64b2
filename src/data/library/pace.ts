import { type Database, readMeta, writeMeta } from "../database.ts";
import type { Device } from "../device.ts";
import { writeCopy } from "../write.ts";

const MINUTE_MS = 60_000;

/** Characters a minute before any are measured: about 230 words, or 350 Chinese characters. */
function usualPace(language: string): number {
  return /^(zh|ja)/.test(language) ? 350 : 1300;
}

/** A stretch this many times faster is skimming, and this many times slower is a pause. */
const PLAUSIBLE_FACTOR = 4;
/** Reading for this long replaces most of what was known. */
const MEMORY_MS = 20 * MINUTE_MS;

function nextPace(
  pace: number,
  language: string,
  characters: number,
  ms: number,
): number {
  const measured = (characters / ms) * MINUTE_MS;
  const ratio = measured / usualPace(language);
  if (!(ratio >= 1 / PLAUSIBLE_FACTOR && ratio <= PLAUSIBLE_FACTOR))
    return pace;
  return pace + (measured - pace) * (1 - Math.exp(-ms / MEMORY_MS));
}

/** This reader's characters a minute. */
export async function readingPace(
  db: Database,
  language: string,
): Promise<number> {
  return (await readMeta(db, "pace"))?.[language] ?? usualPace(language);
}

export function notePace(
  device: Device,
  language: string,
  characters: number,
  ms: number,
): Promise<unknown> {
  return writeCopy(device, async (db) => {
    const pace = nextPace(
      await readingPace(db, language),
      language,
      characters,
      ms,
    );
    return writeMeta(db, "pace", {
      ...(await readMeta(db, "pace")),
      [language]: pace,
    });
  });
}
