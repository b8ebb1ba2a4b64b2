import { execFileSync } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packageFile } from "../../server/core/package-files.ts";
import { expect, test } from "../kit/index.ts";
import { addToLibrary, button, follow, readAsRegular, turn } from "./steps.ts";

/** The same sources under other names, so that no file of the old build is in the new one. */
const NEXT = "assets/next";

let nextBuild;

// In one worker, since Vite refuses a second build of a project while one runs.
test.describe.configure({ mode: "default" });

test.beforeAll(async () => {
  nextBuild = await mkdtemp(join(tmpdir(), "dogear-next-"));
  execFileSync(
    process.execPath,
    [
      "node_modules/vite/bin/vite.js",
      "build",
      `--outDir=${nextBuild}`,
      `--assetsDir=${NEXT}`,
    ],
    {
      cwd: packageFile(),
      env: { ...process.env, NODE_ENV: "production" },
      stdio: "pipe",
    },
  );
});
test.afterAll(() => rm(nextBuild, { recursive: true }));

const entryScript = ({ page }) => page.locator("script[type=module]");

async function findUpdate({ page }) {
  await page.evaluate(
    async () => void (await (await navigator.serviceWorker.ready).update()),
  );
  await expect
    .poll(() =>
      page.evaluate(
        async () => (await navigator.serviceWorker.ready).waiting?.state,
      ),
    )
    .toBe("installed");
}

test("a new version leaves the open page alone, takes the old outbox, and starts on reload", async ({
  store,
  phone,
}) => {
  const book = await store.addBook();
  await readAsRegular(phone, book, 1);
  await phone.installed();
  await store.stop();
  await addToLibrary(phone, book);
  await phone.page.goto(`/reading/${book.id}/1`);
  const words = await turn(phone);
  let loads = 0;
  phone.page.on("load", () => loads++);

  await store.start({ DOGEAR_CLIENT: nextBuild });
  await findUpdate(phone);
  await phone.sync();
  expect(await phone.table("shelf")).toMatchObject([{ id: book.id }]);
  expect([loads, await phone.wordsOnScreen()]).toEqual([0, words]);

  // A screen of the old version that this page has not loaded yet.
  phone.network.set("offline");
  await follow(phone, "/mine");
  await expect(phone.page.getByTestId("user-id")).toBeVisible();
  await expect(entryScript(phone)).not.toHaveAttribute("src", new RegExp(NEXT));

  await phone.page.reload();
  await expect(entryScript(phone)).toHaveAttribute("src", new RegExp(NEXT));
  await expect(phone.page.getByTestId("user-id")).toBeVisible();
});

test("a page with no service worker still gets the old version's files", async ({
  store,
  newPhone,
}) => {
  const phone = await newPhone({ serviceWorkers: "block" });
  const book = await store.addBook();
  await phone.page.goto(`/bookInfo/${book.id}`);
  await phone.sync();
  await store.restart({ DOGEAR_CLIENT: nextBuild });
  await button(phone, "Download").click();
  await expect(button(phone, "Start download")).toBeVisible();
});
