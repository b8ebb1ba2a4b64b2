import { CommanderError } from "commander";
import { OperatorError } from "../core/errors.ts";
import { complain, sayJson } from "./terminal.ts";

/** The cause goes to stderr and, for a program that asked for JSON, to stdout as well. */
export function reportFailure(error: unknown, json: boolean): void {
  // Commander has printed its own, and throws after --help too.
  if (error instanceof CommanderError && error.exitCode === 0) return;
  process.exitCode = 1;
  const message = error instanceof Error ? error.message : String(error);
  const problems =
    error instanceof OperatorError ? error.particulars.problems : undefined;
  if (error instanceof OperatorError)
    for (const line of [...(problems ?? []), message]) complain(line);
  else if (!(error instanceof CommanderError)) console.error(error);
  if (json) sayJson({ error: message.replace(/^error: /, ""), problems });
}
