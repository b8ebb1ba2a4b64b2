import { readFileSync } from "node:fs";
import type { Locator, Page, Request } from "@playwright/test";
import { packageFile } from "../../../server/core/package-files.ts";
import { expect, type Phone } from "../../kit/index.ts";
import { follow } from "../steps.ts";
import { stillness } from "./in-page.ts";
import { focusFaults } from "./inspect.ts";

/** Moves about the app by keyboard in any language, and has `look` list the faults at each stop. */
export class Walker {
  readonly faults: string[] = [];
  readonly phone: Phone;
  readonly page: Page;
  readonly language: string;
  private readonly catalogue: string;
  private readonly look: (stop: string) => Promise<string[]>;
  private readonly unanswered = new Set<Request>();
  private openDialogs = 0;

  constructor(phone: Phone, language: string, look: Walker["look"]) {
    [this.phone, this.page, this.look] = [phone, phone.page, look];
    this.language = language;
    this.catalogue = readFileSync(
      packageFile("locales", `${language}.po`),
      "utf8",
    );
    this.page
      .on("request", (request) => {
        if (/fetch|script/.test(request.resourceType()))
          this.unanswered.add(request);
      })
      .on("requestfinished", (request) => this.unanswered.delete(request))
      .on("requestfailed", (request) => this.unanswered.delete(request))
      .on("domcontentloaded", () => this.unanswered.clear());
  }

  /** Matches the start of an English message's translation, with anything for its values. */
  words(english: string): RegExp {
    const [, rest] = this.catalogue.split(`msgid "${english}"\nmsgstr "`);
    if (!rest) throw new Error(`There is no message "${english}".`);
    const pattern = rest
      .slice(0, rest.indexOf('"\n'))
      .replace(/[.?+()]/g, "\\$&")
      .replace(/\{\w+\}/g, ".+");
    return new RegExp(`^${pattern}(?!\\p{Ll})`, "u");
  }

  /** The last one, which is the innermost dialog's. */
  control(english: string, role: "button" | "radio" | "textbox" = "button") {
    return this.page.getByRole(role, { name: this.words(english) }).last();
  }

  async press(english: string): Promise<void> {
    await expect(this.control(english)).toBeEnabled();
    await this.control(english).press("Enter");
  }

  async settle(): Promise<void> {
    do await this.page.evaluate(stillness);
    while (this.unanswered.size > 0);
  }

  async go(path: string): Promise<void> {
    await follow(this.phone, path);
    await this.settle();
    await expect(this.page.locator(".loading-logo:visible")).toHaveCount(0);
    await expect(this.page.getByRole("heading").first()).toBeVisible();
  }

  async stop(name: string): Promise<void> {
    await this.settle();
    this.note(name, await this.look(name));
  }

  /** Looks at a dialog that `open` brings up, and closes it with Escape. */
  async dialog(
    name: string,
    open: () => Promise<unknown>,
    inside?: () => Promise<unknown>,
  ): Promise<void> {
    const depth = this.openDialogs++;
    await open();
    await this.page.waitForFunction(
      (nth) => document.querySelectorAll("[role=dialog]")[nth],
      depth,
    );
    await this.settle();
    const dialog = this.page.locator("[role=dialog]").nth(depth);
    this.note(name, await focusFaults(dialog));
    this.note(name, await this.look(name));
    await inside?.();
    await this.page.keyboard.press("Escape");
    this.openDialogs--;
  }

  /** A dialog that a button opens, and that must give the focus back to it. */
  async sheet(
    opener: string | Locator,
    inside?: () => Promise<unknown>,
  ): Promise<void> {
    const button = typeof opener === "string" ? this.control(opener) : opener;
    await expect(button).toBeEnabled();
    const element = await button.elementHandle();
    const name = `${this.page.url().split(/[/?]/)[3]} > ${String(opener)}`;
    await this.dialog(name, () => button.press("Enter"), inside);
    await expect
      .poll(() => element?.evaluate((it) => it.matches(":focus")), {
        message: `${name} gives the focus back`,
      })
      .toBe(true);
  }

  private note(stop: string, faults: string[]): void {
    this.faults.push(...new Set(faults.map((fault) => `${stop}, ${fault}`)));
  }
}
