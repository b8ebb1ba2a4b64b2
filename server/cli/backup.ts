import { OPERATOR } from "../core/actor.ts";
import { OperatorError } from "../core/errors.ts";
import { counted } from "../core/words.ts";
import { backUpStore, restoreStore } from "../operations/backup/administer.ts";
import type { Totals } from "../operations/backup/format.ts";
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

export function backUp(
  path: string,
  { media, json }: { media: boolean; json?: boolean },
): Promise<void> {
  return withServices(async (services) => {
    const { leftOut, ...totals } = await backUpStore(services, OPERATOR, {
      path,
      media,
      env: process.env,
    });
    if (json) return sayJson({ file: path, ...totals, leftOut });
    say(`Backed up ${sizeOf(totals)} to ${path}.`);
    say(
      `Secrets are not in a backup. Keep your own copy of those in ${[...leftOut, "DOGEAR_* variables"].join(" and ")}.`,
    );
  }).catch(explain("No backup was made"));
}

export function restore(
  path: string,
  { force, json }: { force?: boolean; json?: boolean },
): Promise<void> {
  return withServices(async (services) => {
    const { previous, hasSettings, ...totals } = await restoreStore(
      services,
      OPERATOR,
      { path, force, env: process.env },
    );
    if (json) return sayJson({ ...totals, previous });
    say(`Restored ${sizeOf(totals)}, as of ${totals.createdAt}.`);
    say(
      hasSettings
        ? "Its settings are restored too. Secrets are as they were."
        : "It holds no settings, so they are as they were.",
    );
    if (previous) say(`What the store held until now is in ${previous}.`);
  }).catch(explain("Nothing was restored"));
}
