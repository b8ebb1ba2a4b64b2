import type { CDPSession, Page } from "@playwright/test";
import { Phone, TestStore } from "../../kit/index.ts";
import {
  hasRealBooks,
  realBook,
  realBooksFolder,
} from "../../kit/real-books.ts";
import { installProbes } from "./probes.js";

const CPU_SLOWDOWN = 4;

export const WAR_AND_PEACE = realBook("en-war-and-peace.epub");

export interface Rig {
  store: TestStore;
  bookId: string;
}

/** A store that holds War and Peace, all of it free. */
export async function withWarAndPeace<Result>(
  work: (rig: Rig) => Promise<Result>,
): Promise<Result> {
  if (!hasRealBooks)
    throw new Error(
      `The benchmark needs the books in ${realBooksFolder}. Point DOGEAR_BOOKS at them.`,
    );
  const store = await TestStore.open();
  try {
    const { id } = await store.importBook(WAR_AND_PEACE, { free: 364 });
    return await work({ store, bookId: id });
  } finally {
    await store.close();
  }
}

export async function openPhone(server: { url: string }): Promise<Phone> {
  const phone = await Phone.open(server, { headless: true });
  // The runner's compiler wraps named functions in a helper that a page lacks.
  await phone.context.addInitScript("window.__name = (fn) => fn");
  await phone.context.addInitScript(installProbes);
  return phone;
}

export async function slowDown(page: Page): Promise<CDPSession> {
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setCPUThrottlingRate", { rate: CPU_SLOWDOWN });
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  return session;
}

/** A slowed tab keeps a core busy even at rest, which it would take from the tab being measured. */
export async function slowly<Result>(
  page: Page,
  work: (session: CDPSession) => Promise<Result>,
): Promise<Result> {
  const session = await slowDown(page);
  const result = await work(session);
  await session.send("Emulation.setCPUThrottlingRate", { rate: 1 });
  await session.detach();
  return result;
}

export async function metric(
  session: CDPSession,
  name: string,
): Promise<number> {
  const { metrics } = await session.send("Performance.getMetrics");
  return metrics.find((each) => each.name === name)!.value;
}

export function firstText(page: Page): Promise<number> {
  return page.evaluate("probes.firstText");
}

export async function saveBook(phone: Phone, bookId: string): Promise<void> {
  const { page } = phone;
  await page.goto(`/bookInfo/${bookId}`);
  for (const name of ["Download", "Start download"])
    await page.getByRole("button", { name, exact: true }).click();
  await page
    .getByText("Downloaded", { exact: true })
    .waitFor({ timeout: 120_000 });
  await phone.installed();
}

/** Opens a chapter in a page mode, and waits until the app has nothing left to load. */
export async function readIn(
  { page }: Phone,
  path: string,
  pageType: string,
): Promise<void> {
  await page.evaluate(
    (json) => localStorage.setItem("readParams", json),
    JSON.stringify({ pageType }),
  );
  await page.goto(path);
  await page.getByRole("button", { name: "Reading menu" }).waitFor();
  await page.waitForTimeout(1500);
}
