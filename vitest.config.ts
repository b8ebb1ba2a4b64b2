import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

import { lowerAsync } from "./tools/vite/lower-async.ts";

export default defineConfig({
  plugins: [lowerAsync()],
  test: {
    include: [
      "{protocol,src,studio,sw,server,tools}/**/*.test.ts",
      "tests/{kit,simulation,upgrades}/**/*.test.ts",
    ],
    // The default leaves a core free, which on two cores is half the machine.
    maxWorkers: availableParallelism(),
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
