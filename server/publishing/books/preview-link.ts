import { randomHex } from "../../../protocol/ids.ts";
import { DAY_MS } from "../../../protocol/store-day.ts";
import type { Terms } from "../../catalogue/terms.ts";
import type { Services } from "../../core/services.ts";
import { type BookChange, changeBook } from "./change-book.ts";

export const PREVIEW_LIFE_MS = 14 * DAY_MS;

export function previewPath(bookId: string, token: string): string {
  return `/content/preview/${bookId}/${token}`;
}

export function livePreviewToken(
  { previewToken, previewEndsAt = Infinity }: Terms,
  now: number,
): string | undefined {
  return now < previewEndsAt ? previewToken : undefined;
}

/** A link that still works is given its full life again. One that has ended stays ended. */
export function openPreview({ services, terms }: BookChange): void {
  terms.previewToken =
    livePreviewToken(terms, services.now()) ?? randomHex(services.random, 16);
  terms.previewEndsAt = services.now() + PREVIEW_LIFE_MS;
}

/** Links stored by release 1 have no end. */
export async function limitEndlessPreviews(services: Services): Promise<void> {
  const endless = await services.db
    .selectFrom("book_terms")
    .select("book_id")
    .where("terms", "like", '%"previewToken":%')
    .where("terms", "not like", '%"previewEndsAt":%')
    .execute();
  for (const { book_id } of endless)
    await changeBook(services, book_id, ({ terms }) => {
      terms.previewEndsAt = services.now() + PREVIEW_LIFE_MS;
    });
}
