import { Command } from "commander";
import * as v from "valibot";
import { fork } from "node:child_process";
import { once } from "node:events";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { build } from "vite";
import { packageFile } from "../../server/core/package-files.ts";
import { lowerAsync } from "../../tools/vite/lower-async.ts";
import type { Order } from "./worker.ts";

const whole = (text: string) => {
  try {
    return v.parse(
      v.pipe(
        v.string(),
        v.digits("Each value must be a whole number."),
        v.transform(Number),
      ),
      text,
    );
  } catch (error) {
    return program.error((error as Error).message);
  }
};

const program: Command = new Command("simulate")
  .description("Runs devices against the server under seeded faults.")
  .option("--seeds <n>", "how many seeds to run", whole, 100)
  .option("--from <n>", "the first seed", whole, 1)
  .option("--steps <n>", "steps in each seed", whole, 100)
  .option("--seed <n>", "replay one seed, and print its trace", whole);

const {
  seeds,
  from,
  steps,
  seed: replayed,
} = program
  .parse()
  .opts<{ seeds: number; from: number; steps: number; seed?: number }>();
const [first, count] = replayed === undefined ? [from, seeds] : [replayed, 1];

// The data layer runs as it does in the app, with its async functions lowered.
const outDir = packageFile("node_modules", ".cache", "simulation");
await build({
  root: packageFile(),
  configFile: false,
  publicDir: false,
  logLevel: "error",
  plugins: [lowerAsync()],
  build: {
    ssr: "tests/simulation/worker.ts",
    outDir,
    sourcemap: true,
    rolldownOptions: {
      output: {
        entryFileNames: "worker.mjs",
        chunkFileNames: "[name]-[hash].mjs",
      },
    },
  },
});

const started = performance.now();
let [taken, done, failed] = [0, 0, 0];
async function work(): Promise<void> {
  const worker = fork(join(outDir, "worker.mjs"), {
    // A seed makes much short-lived garbage.
    execArgv: ["--max-semi-space-size=64"],
  });
  const died = (code: number) =>
    program.error(
      `A worker ended with status ${code}, near seed ${first + done}.`,
    );
  worker.once("exit", died);
  await once(worker, "message");
  while (taken < count) {
    worker.send({ seed: first + taken++, steps } satisfies Order);
    const [{ trace, hasFailed }] = await once(worker, "message");
    if (replayed !== undefined) console.log(trace.join("\n"));
    if (hasFailed) failed++;
    if (++done % 100 === 0 && done < count)
      console.log(`${done} seeds run, ${failed} failed.`);
  }
  worker.off("exit", died).disconnect();
}
await Promise.all(
  Array.from({ length: Math.min(count, availableParallelism()) }, work),
);

const seconds = Math.round((performance.now() - started) / 1000);
console.log(
  `${count - failed} of ${count} seeds of ${steps} steps passed in ${seconds} s.`,
);
process.exitCode = failed > 0 ? 1 : 0;
