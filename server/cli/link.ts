import { sealParams } from "../../protocol/envelope.ts";
import { findBook } from "../catalogue/books.ts";
import { OperatorError } from "../core/errors.ts";
import { say, sayJson, withServices } from "./terminal.ts";

export interface LinkOptions {
  chapter: number;
  source?: string;
  campaign?: string;
  encrypt?: boolean;
  json?: boolean;
}

export function printLink(
  bookId: string,
  { chapter, source, campaign, encrypt, json }: LinkOptions,
): Promise<void> {
  return withServices(async ({ db, settings }) => {
    const book = await findBook(db, bookId);
    if (!book)
      throw new OperatorError(
        "not-found",
        `There is no book "${bookId}" in this store.`,
      );
    if (chapter < 1 || chapter > book.chapterCount)
      throw new OperatorError(
        "invalid",
        `--chapter must be from 1 to ${book.chapterCount}.`,
      );

    const values = {
      isDeepLink: "1",
      ...(source && { utm_source: source }),
      ...(campaign && { utm_campaign: campaign }),
    };
    const query = new URLSearchParams(
      encrypt ? { par: await sealParams(values) } : values,
    );
    const url = `${settings.publicUrl}/reading/${bookId}/${chapter}?${query.toString()}`;
    if (json) sayJson({ url });
    else say(url);
  });
}
