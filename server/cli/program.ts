import { Command } from "commander";
import { wholeNumber } from "../core/settings/values.ts";

const LARGEST_AMOUNT = 1_000_000;

export const amount = (flag: string) => (text: string) =>
  wholeNumber(flag, text, LARGEST_AMOUNT);

export const program = new Command("dogear")
  .description(
    "Runs a Dogear store. Its data is in DOGEAR_DATA (./data), or in PostgreSQL at DATABASE_URL.",
  )
  .exitOverride();

export function command(
  usage: string,
  description: string,
  example: string,
  parent = program,
): Command {
  return parent
    .command(usage)
    .description(description)
    .addHelpText("after", `\nExample:\n  dogear ${example}`);
}
