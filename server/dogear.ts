#!/usr/bin/env node
import { run } from "./cli/run.ts";

// A reader such as `head` may leave early. The command still finishes its work.
for (const stream of [process.stdout, process.stderr])
  stream.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") throw error;
  });
await run(process.argv.slice(2));
