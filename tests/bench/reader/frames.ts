import type { Page } from "@playwright/test";
import { medians, type Row } from "../rows.ts";
import {
  openPhone,
  readIn,
  saveBook,
  slowDown,
  withWarAndPeace,
} from "./rig.ts";

const FRAME_MS = 1000 / 60;
const WATCHED_MS = 450;
const LONG_CHAPTER = 22;

const EMPTY_ANIMATION = `{
  const box = document.body.appendChild(document.createElement("div"));
  box.style.cssText = "position:fixed;inset:0;will-change:transform";
  box.animate({ transform: ["translateX(100%)", "none"] }, ${WATCHED_MS}).onfinish = () => box.remove();
}`;

/** Of the frames due in three runs of an act, the percentage that the page missed. */
async function dropped(page: Page, act: string): Promise<number> {
  let [due, drawn] = [0, 0];
  for (let run = 0; run < 3; run++) {
    await page.waitForTimeout(250);
    const times = await page.evaluate<number[]>(`(async () => {
      ${act};
      const times = [await probes.frame()];
      while (times.at(-1) - times[0] < ${WATCHED_MS}) times.push(await probes.frame());
      return times;
    })()`);
    due += Math.round((times.at(-1)! - times[0]!) / FRAME_MS);
    drawn += times.length - 1;
  }
  return (100 * Math.max(0, due - drawn)) / due;
}

export function frames(): Promise<Row[]> {
  return withWarAndPeace(async ({ store, bookId }) => {
    const phone = await openPhone(store);
    await saveBook(phone, bookId);
    phone.network.set("offline");
    await slowDown(phone.page);
    const rows: Row[] = [];
    for (const [mode, name] of Object.entries({
      real: "curl",
      slide: "slide",
      scroll: "scroll",
    })) {
      await readIn(phone, `/reading/${bookId}/${LONG_CHAPTER}`, mode);
      const percent = await medians({
        ours: (round) =>
          dropped(
            phone.page,
            `probes.press("${round % 3 < 2 ? "PageDown" : "PageUp"}")`,
          ),
        baseline: () => dropped(phone.page, EMPTY_ANIMATION),
      });
      rows.push({
        measure: `Frames dropped in a ${name}`,
        unit: "%",
        ...percent,
        target: { excess: 5 },
      });
    }
    await phone.close();
    return rows;
  });
}
