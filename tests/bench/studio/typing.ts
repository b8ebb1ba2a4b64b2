import { chromium } from "@playwright/test";
import { launchOptions } from "../../kit/chromium.js";
import { addBook, manuscript } from "../../kit/server/books.ts";
import { TestStore } from "../../kit/test-store.ts";
import { medians, type Row } from "../rows.ts";

/** Fifty words. */
const PARAGRAPH = "The tide went out at noon and never came back. ".repeat(5);
const TYPED = "And then the water rose again, slowly. ";

/** The main thread's work for a key typed in mid-chapter, with its share of the save that follows. */
export async function typing(): Promise<Row[]> {
  const store = await TestStore.open();
  const chapters = [20_000, 2000].map((words) => ({
    title: `${words} words`,
    blocks: Array.from({ length: words / 50 }, () => ({
      type: "paragraph" as const,
      text: PARAGRAPH,
    })),
  }));
  const book = await store.inDatabase((services) =>
    addBook(services, {}, { ...manuscript(), chapters }),
  );
  const browser = await chromium.launch(launchOptions());
  const context = await browser.newContext({
    baseURL: store.url,
    viewport: { width: 390, height: 844 },
  });
  const first = await context.newPage();
  await first.goto(store.studioPath);
  await first.getByLabel("Email").fill("owner@example.org");
  await first.getByRole("button", { name: "Accept" }).click();
  await first.getByRole("heading", { name: "Books" }).waitFor();

  async function writerOf(number: number) {
    const page = await context.newPage();
    await page.goto(
      `/studio/books/${book.id}/chapters/${book.chapter(number).id}`,
    );
    await page
      .locator(".tiptap p")
      .nth(chapters[number - 1]!.blocks.length / 2)
      .click();
    const devtools = await context.newCDPSession(page);
    await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
    const worked = async () =>
      (await devtools.send("Performance.getMetrics")).metrics.find(
        ({ name }) => name === "TaskDuration",
      )!.value * 1000;
    return async () => {
      await page.bringToFront();
      const before = await worked();
      await page.keyboard.type(TYPED, { delay: 20 });
      await page.waitForResponse(/saveDraft/);
      return ((await worked()) - before) / TYPED.length;
    };
  }
  const times = await medians({
    ours: await writerOf(1),
    baseline: await writerOf(2),
  });
  await browser.close();
  await store.close();
  return [
    {
      measure: "A keystroke in a 20,000-word chapter, against a 2,000-word one",
      unit: "ms",
      ...times,
      target: { ratio: 2 },
    },
  ];
}
