import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { Capabilities, WebDriver } from "selenium-webdriver";
import firefox from "selenium-webdriver/firefox.js";
import http from "selenium-webdriver/http/index.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import remote from "selenium-webdriver/remote/index.js";

/** Starts a browser on the profile in a folder. */
export type Launch = (profile: string) => Promise<WebDriver>;

const SCREEN = { width: 390, height: 844 };
const START_WITHIN_MS = 60_000;

const QUIET_FIREFOX = {
  "app.normandy.enabled": false,
  "app.update.disabledForTesting": true,
  "browser.region.network.url": "",
  "browser.safebrowsing.downloads.enabled": false,
  "browser.safebrowsing.malware.enabled": false,
  "browser.safebrowsing.phishing.enabled": false,
  "datareporting.healthreport.uploadEnabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "dom.push.connection.enabled": false,
  "extensions.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.trr.mode": 5,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
  "toolkit.telemetry.enabled": false,
};

/** Selenium is always given a path, or it would download a browser. */
function program(...names: string[]): string {
  const found = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find((path) => existsSync(path));
  if (found) return found;
  throw new Error(
    `${names.join(" or ")} is not on PATH. See "Firefox and WebKit" in docs/testing.md.`,
  );
}

const launchFirefox: Launch = async (profile) => {
  const options = new firefox.Options()
    .setBinary(program("firefox-esr", "firefox"))
    .addArguments("-headless", "-profile", profile)
    .enableBidi();
  for (const [name, value] of Object.entries(QUIET_FIREFOX))
    options.setPreference(name, value);
  const service = new firefox.ServiceBuilder(program("geckodriver")).build();
  const driver = firefox.Driver.createSession(options, service);

  // Firefox's window cannot be as narrow as a phone.
  const context = await driver.getWindowHandle();
  const bidi = await driver.getBidi();
  await bidi.send({
    method: "browsingContext.setViewport",
    params: { context, viewport: SCREEN },
  });
  return driver;
};

const launchWebKit: Launch = async (profile) => {
  const script = fileURLToPath(new URL("webkit-window.js", import.meta.url));
  const browser = {
    binary: program("gjs"),
    args: ["-m", script, profile, `${SCREEN.width}`, `${SCREEN.height}`],
  };
  const service = new remote.DriverService.Builder(program("WebKitWebDriver"));
  if (!process.env.DISPLAY && !process.env.WAYLAND_DISPLAY)
    throw new Error("WebKitGTK needs a display. Run this under xvfb-run -a.");

  const port = await findFreePort("127.0.0.1");
  const server = service
    .setLoopback(true)
    .setStdio(["ignore", "ignore", "inherit"])
    .setPort(port)
    .addArguments(`--port=${port}`)
    .build();
  const driver = WebDriver.createSession(
    new http.Executor(new http.HttpClient(await server.start())),
    new Capabilities({ "webkitgtk:browserOptions": browser }),
    () => server.kill(),
  );
  // The driver waits for ever for a browser that has died.
  const watchdog = setTimeout(() => void server.kill(), START_WITHIN_MS);
  await driver.getSession().finally(() => clearTimeout(watchdog));
  return driver;
};

export const ENGINES = { firefox: launchFirefox, webkit: launchWebKit };
