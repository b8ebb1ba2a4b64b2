import { type Phone, TestStore } from "../../kit/index.ts";
import { addLargeLibrary } from "../../kit/server/large-library.ts";
import { medians, type Row } from "../rows.ts";
import { openPhone, slowly } from "./rig.ts";

async function readerOf(store: TestStore, books: number): Promise<Phone> {
  const phone = await openPhone(store);
  await phone.page.goto("/mine");
  const userId = await phone.userId();
  await store.inDatabase((services) =>
    addLargeLibrary(services, userId, { books }),
  );
  await phone.sync();
  await phone.installed();
  phone.network.set("offline");
  return phone;
}

/** From a tap on Me to the first frame with the list's books. */
async function timeToList({ page }: Phone, path: string): Promise<number> {
  await page.goto("/mine");
  await page.getByTestId("user-id").waitFor();
  await page.waitForTimeout(500);
  return slowly(page, () =>
    page.evaluate(`(async () => {
      const start = performance.now();
      history.pushState({}, "", "${path}");
      return (await probes.painted(() => document.querySelector("main a[href^='/bookInfo/copy']"))) - start;
    })()`),
  );
}

export async function library(): Promise<Row[]> {
  const store = await TestStore.open();
  const [small, large] = [
    await readerOf(store, 300),
    await readerOf(store, 3000),
  ];
  const rows: Row[] = [];
  for (const [name, path] of [
    ["The library", "/BookShelf"],
    ["History", "/ReadHistory"],
  ]) {
    const ms = await medians({
      baseline: () => timeToList(small, path),
      ours: () => timeToList(large, path),
    });
    rows.push({
      measure: `${name} with 3,000 books, against 300`,
      unit: "ms",
      ...ms,
      target: { ratio: 1.5 },
    });
  }
  await Promise.all([small.close(), large.close(), store.close()]);
  return rows;
}
