// Installs and builds if needed, then runs the unit tests and the quick browser tests. .ci/run adds the long ones.
import { buildIfNeeded } from "./build-stamp.js";
import { installIfNeeded } from "./install.js";
import { fail, node } from "./run.js";

const VITEST = "node_modules/vitest/vitest.mjs";
const PLAYWRIGHT = "node_modules/@playwright/test/cli.js";

async function installBrowserIfNeeded() {
  const { findChromium } = await import("../tests/kit/chromium.js");
  if (findChromium()) return;
  console.log("No Chrome or Chromium was found. Downloading Chromium.");
  if (!node(PLAYWRIGHT, "install", "--no-shell", "chromium"))
    fail(
      "Chromium could not be downloaded. Install it, or set CHROME_PATH to Chrome's program file.",
    );
}

installIfNeeded();
await installBrowserIfNeeded();
buildIfNeeded();

const unitTestsPass = node(VITEST, "run");
const browserTestsPass = node(
  PLAYWRIGHT,
  "test",
  "--config",
  "tests/e2e",
  "--project",
  "quick",
);
if (!unitTestsPass || !browserTestsPass) fail("Some tests failed: see above.");
