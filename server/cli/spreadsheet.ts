import { readFile, stat } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { OPERATOR } from "../core/actor.ts";
import { OperatorError } from "../core/errors.ts";
import { counted } from "../core/words.ts";
import { MAX_TEXT_BYTES } from "../manuscripts/limits.ts";
import { exportSheet, applySheet } from "../publishing/books/sheet.ts";
import { readCover } from "./read-cover.ts";
import { complain, say, sayJson, withServices, writeOut } from "./terminal.ts";

export function exportCatalogue(
  path: string | undefined,
  { json }: { json?: boolean },
): Promise<void> {
  return withServices(async (services) => {
    const { listings, csv } = await exportSheet(services, OPERATOR);
    if (path || !json) await writeOut(path, csv);
    if (json) sayJson(listings);
    else if (path) say(`Wrote ${counted(listings.length, "book")} to ${path}.`);
  });
}

async function readSheet(path: string): Promise<Buffer> {
  try {
    if ((await stat(path)).size > MAX_TEXT_BYTES)
      throw new Error("It is larger than the limit of 64 MB.");
    return await readFile(path);
  } catch (error) {
    throw new OperatorError("invalid", `${path}: ${(error as Error).message}`);
  }
}

export function applyCatalogue(
  path: string,
  { dryRun, json }: { dryRun?: boolean; json?: boolean },
): Promise<void> {
  return withServices(async (services) => {
    const changes = await applySheet(services, OPERATOR, {
      bytes: await readSheet(path),
      findCover: (name) =>
        readCover(name === "none" ? name : resolve(dirname(path), name)),
      warn: complain,
      dryRun,
    });
    if (json) return sayJson(changes);
    for (const { id, ...fields } of changes) {
      const parts = Object.entries(fields).map(
        ([field, value]) => `${field} → ${String(value).slice(0, 60)}`,
      );
      say(`${id}: ${parts.join("; ")}`);
    }
    say(
      `${dryRun ? "Would change" : "Changed"} ${counted(changes.length, "book")}.`,
    );
  });
}
