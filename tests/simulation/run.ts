import { Command } from "commander";
import * as v from "valibot";
import { simulate } from "./simulate.ts";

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
const started = performance.now();
let failed = 0;

for (let done = 1; done <= count; done++) {
  const seed = first + done - 1;
  const { trace, failure } = await simulate(seed, steps);
  if (replayed !== undefined) console.log(trace.join("\n"));
  if (failure) {
    failed++;
    console.error(`Failed: --seed ${seed} --steps ${steps}`, failure);
  }
  if (done % 100 === 0 && done < count)
    console.log(`${done} seeds run, ${failed} failed.`);
}

const seconds = Math.round((performance.now() - started) / 1000);
console.log(
  `${count - failed} of ${count} seeds of ${steps} steps passed in ${seconds} s.`,
);
// A failed seed leaves requests waiting for their timeout.
process.exit(failed > 0 ? 1 : 0);
