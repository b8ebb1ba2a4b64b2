import { readFile } from "node:fs/promises";
import { OPERATOR } from "../core/actor.ts";
import { OperatorError } from "../core/errors.ts";
import { counted } from "../core/words.ts";
import { importSpend } from "../operations/ads/spend.ts";
import { say, sayJson, withServices } from "./terminal.ts";

export interface SpendOptions {
  currency?: string;
  day?: string;
  json?: boolean;
}

export function spend(
  path: string,
  { json, ...given }: SpendOptions,
): Promise<void> {
  return withServices(async (services) => {
    const bytes = await readFile(path).catch((error: Error) => {
      throw new OperatorError("invalid", `${path}: ${error.message}`);
    });
    const imported = await importSpend(services, OPERATOR, { bytes, ...given });
    if (json) sayJson(imported);
    else
      say(
        `Imported the spend of ${counted(imported.campaigns, "campaign")}. To see what it paid back: dogear report payback`,
      );
  });
}
