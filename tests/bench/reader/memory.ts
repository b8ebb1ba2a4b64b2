import { median, type Row } from "../rows.ts";
import { metric, openPhone, readIn, saveBook, withWarAndPeace } from "./rig.ts";

const SAMPLED_CHAPTERS = 7;

/** Scrolls two screens at a time, as fast as frames come, until the address names a chapter. */
const scrollTo = (number: number) => `(async () => {
  while (Number(location.pathname.split("/").at(-1)) < ${number}) {
    document.querySelector(".pager-frame")?.scrollBy(0, 2 * innerHeight);
    await probes.frame();
  }
})()`;

export function memory(): Promise<Row[]> {
  return withWarAndPeace(async ({ store, bookId }) => {
    const phone = await openPhone(store);
    const { page } = phone;
    await saveBook(phone, bookId);
    await readIn(phone, `/reading/${bookId}/1`, "scroll");
    const session = await phone.context.newCDPSession(page);
    await session.send("Performance.enable");

    // Chapters differ in length, so each figure is the median over a run of them.
    async function around(number: number) {
      const samples = { heap: [] as number[], nodes: [] as number[] };
      for (let step = 0; step < SAMPLED_CHAPTERS; step++) {
        await page.evaluate(scrollTo(number + step));
        await page.waitForTimeout(1000);
        await session.send("HeapProfiler.collectGarbage");
        samples.heap.push((await metric(session, "JSHeapUsedSize")) / 1e6);
        samples.nodes.push(await metric(session, "Nodes"));
      }
      return { heap: median(samples.heap), nodes: median(samples.nodes) };
    }
    const [early, late] = [await around(10), await around(300)];
    await phone.close();
    return [
      {
        measure: "Heap after 300 chapters against 10",
        unit: "MB",
        ours: late.heap,
        baseline: early.heap,
        target: { ratio: 1.3 },
      },
      {
        measure: "DOM nodes after 300 chapters against 10",
        unit: "",
        ours: late.nodes,
        baseline: early.nodes,
        target: { ratio: 1.3 },
      },
    ];
  });
}
