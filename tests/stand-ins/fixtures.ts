import { expect } from "@playwright/test";
import { test as base } from "../kit/fixtures.ts";
import { openStandIns, type StandIns } from "./index.ts";

/** A browser test whose store has every outside service set up. */
export const test = base.extend<{ outside: StandIns }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async outside({}, provide) {
    const outside = await openStandIns();
    await provide(outside);
    await outside.close();
  },
  storeOptions: ({ outside }, provide) =>
    provide({
      env: {
        ...outside.env,
        DOGEAR_OPERATOR_NAME: "Harbour Books Ltd",
        DOGEAR_OPERATOR_EMAIL: "help@books.example",
      },
    }),
});

/** Waits for the next mail that matches, and returns the match. */
export async function fromMail(
  { mailbox }: StandIns,
  pattern: RegExp,
): Promise<string> {
  const find = () =>
    mailbox.received.findIndex(({ text }) => pattern.test(text));
  await expect.poll(find, { timeout: 20_000 }).toBeGreaterThan(-1);
  const [mail] = mailbox.received.splice(find(), 1);
  return pattern.exec(mail?.text ?? "")?.[0] ?? "";
}
