import { expect, test } from "../kit/index.ts";
import { everyRoute } from "./route-list.ts";

test.use({ storeOptions: { demo: true } });

test("every route opens online, and again with no server, with no error or endless spinner", async ({
  store,
  phone,
}) => {
  test.slow();
  const { id } = await store.addBook();
  const paths = [
    ...everyRoute({ novel: id, drama: id, audio: id }),
    `/novel/${id}`,
  ];

  async function visitAll() {
    const { page } = phone;
    for (const path of paths) {
      await test.step(path, async () => {
        await page.goto(path);
        await expect(page.getByRole("heading").first()).toBeVisible();
        await expect(page.locator(".loading-logo:visible")).toHaveCount(0);
        await expect(page.getByText("Loading failed")).toHaveCount(0);
      });
    }
  }

  await visitAll();
  // Until the worker is installed, the server answers for the missing page.
  expect(
    phone.network.exchanges
      .filter(({ reply }) => reply?.status >= 400)
      .map(({ url }) => url)
      .filter((url) => url !== "/no-such-page"),
  ).toEqual([]);
  expect(phone.console.filter((line) => !line.includes("404"))).toEqual([]);
  await phone.installed();
  await store.stop();
  await phone.restart();
  await visitAll();
  // The browser itself reports each request that it could not make.
  expect(
    phone.console.filter(
      (line) => !/404|net::ERR_|icon from the Manifest/.test(line),
    ),
  ).toEqual([]);
});
