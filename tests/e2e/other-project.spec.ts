import { execFile } from "node:child_process";
import {
  cp,
  mkdtemp,
  readFile,
  rm,
  symlink,
  writeFile,
} from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "@playwright/test";
import { packageFile } from "../../server/core/package-files.ts";

const PLAYWRIGHT = packageFile("node_modules", "@playwright", "test", "cli.js");

let project;

test.beforeEach(async () => {
  project = await mkdtemp(join(tmpdir(), "dogear-qa-"));
  // Only what the package ships, with this project's dependencies.
  const installed = join(project, "node_modules", "dogear");
  for (const name of ["package.json", "dist"])
    await cp(packageFile(name), join(installed, name), { recursive: true });
  await symlink(
    packageFile("node_modules"),
    join(installed, "node_modules"),
    "junction",
  );
});
test.afterEach(() => rm(project, { recursive: true }));

test("the manual's scenario runs from another project", async () => {
  const manual = await readFile(packageFile("docs", "testing.md"), "utf8");
  const [, scenario] = /```ts\n(.*?)\n```/s.exec(manual);
  expect(scenario.split("\n").length).toBeLessThanOrEqual(20);
  await writeFile(join(project, "tunnel.spec.ts"), scenario);

  const { PATH, CHROME_PATH, HOME } = process.env;
  const { stdout } = await promisify(execFile)(
    process.execPath,
    [PLAYWRIGHT, "test"],
    { cwd: project, env: { PATH, CHROME_PATH, HOME } },
  ).catch((failed) => failed);
  expect(stdout).toContain("1 passed");
});
