import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { projectFile } from "./run.js";

const read = (name) => JSON.parse(readFileSync(projectFile(name), "utf8"));

// A project that installs Dogear heeds neither its lockfile nor its overrides.
test.for(["@fastify/cookie", "@fastify/static", "light-my-request"])(
  "%s is pinned, because later versions bring packages that need Node 22",
  (name) => {
    expect(read("package.json").dependencies[name]).toBe(
      read("package-lock.json").packages[`node_modules/${name}`].version,
    );
  },
);
