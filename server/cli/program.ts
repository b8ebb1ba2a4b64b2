import { Command } from "commander";
import { OperatorError } from "../core/errors.ts";

const LARGEST_AMOUNT = 1_000_000;

export const amount = (flag: string) => (text: string) => {
  if (/^\d+$/.test(text) && Number(text) <= LARGEST_AMOUNT) return Number(text);
  throw new OperatorError(
    "invalid",
    `${flag} must be a whole number from 0 to ${LARGEST_AMOUNT}, not "${text}".`,
  );
};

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
