import { digest } from "../../core/digest.ts";
import type { Services } from "../../core/services.ts";
import type { OrderRow } from "./provider.ts";

/** The provider keeps an order's terms with its payment, so that a store restored from a backup can make the order again. */

const storeMark = ({ settings }: Services) => digest(settings.publicUrl, 8);

export function termsOf(services: Services, order: OrderRow): string {
  const { buyer_id, coins, bonus, vip_days, language, pack_id } = order;
  return [
    storeMark(services),
    buyer_id,
    coins,
    bonus,
    vip_days,
    language,
    pack_id,
  ].join(":");
}

/** Undefined for another store's, which may share the provider's account. */
export function parseTerms(services: Services, terms: string) {
  const [mark, buyer_id = "", coins, bonus, days, language, pack_id = ""] =
    terms.split(":");
  if (mark !== storeMark(services)) return undefined;
  return {
    ...{ buyer_id, pack_id, language: language || null },
    ...{ coins: Number(coins), bonus: Number(bonus), vip_days: Number(days) },
  };
}
