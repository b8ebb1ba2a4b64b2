import { packageFile } from "../../server/core/package-files.ts";
import { expect, test } from "../kit/index.ts";

test.use({
  storeOptions: {
    env: {
      DOGEAR_BRAND_NAME: "Tom & Ann's",
      DOGEAR_BRAND_COLOR: "#1f5f8b",
      DOGEAR_BRAND_ICON: packageFile(
        "server",
        "demo",
        "covers",
        "one-over.webp",
      ),
    },
  },
});

test("a store's own name, colour and icon are installed, and show with no signal", async ({
  store,
  phone,
}) => {
  const { page } = phone;
  await store.addBook();
  await page.goto("/home");
  await phone.installed();
  phone.network.set("offline");
  await page.reload();
  await expect(
    page.getByRole("heading", { name: "Tom & Ann's" }),
  ).toBeVisible();
  await expect(page).toHaveTitle("Tom & Ann's");
  await expect(page.locator("html")).toHaveCSS("--accent", "#1f5f8b");
  const fetched = (path) =>
    page.evaluate(async (url) => (await fetch(url)).text(), path);
  expect(await fetched("/favicon.svg")).toContain("data:image/webp");
  expect(JSON.parse(await fetched("/manifest.webmanifest")).name).toBe(
    "Tom & Ann's",
  );
  await page.goto("/googlePlay");
  await expect(
    page.getByRole("heading", { name: "Install Tom & Ann's" }),
  ).toBeVisible();
});
