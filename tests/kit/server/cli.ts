import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { packageFile } from "../../../server/core/package-files.ts";

/** The built command, which starts in a tenth of the time that its sources take. */
export const PROGRAM = packageFile("dist", "server", "dogear.js");

export function startDogear(env: Record<string, string>, ...args: string[]) {
  return spawn(process.execPath, [PROGRAM, ...args], {
    cwd: packageFile(),
    env: { ...process.env, ...env },
  });
}

export async function dogear(env: Record<string, string>, ...args: string[]) {
  const child = startDogear(env, ...args);
  const [stdout, stderr] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  return { code: child.exitCode, stdout, stderr };
}
