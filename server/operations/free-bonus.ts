import { moneyInWords } from "../core/amounts.ts";
import type { Services } from "../core/services.ts";
import { counted } from "../core/words.ts";
import { paidAdsADay } from "../money/rewards/ads.ts";

/** What a reader can earn in a day without paying, and what that would cost in the smallest pack. */
export async function describeFreeBonus({
  db,
  settings,
}: Services): Promise<string> {
  const { ladder, adBonus } = settings.rewards;
  const checkIn = ladder.reduce((sum, rung) => sum + rung, 0) / ladder.length;
  const ads = paidAdsADay(settings) * adBonus;
  const bonus = Math.round(checkIn + ads);

  const usual = await db
    .selectFrom("chapters")
    .select("price")
    .where("placement", "=", "story")
    .where("price", ">", 0)
    .groupBy("price")
    .orderBy(({ fn }) => fn.countAll(), "desc")
    .limit(1)
    .executeTakeFirst();
  const [pack] = settings.payments.packs
    .filter(({ coins }) => coins > 0)
    .sort((a, b) => a.coins - b.coins);
  const [currency, price] = Object.entries(pack?.prices ?? {})[0] ?? [];
  const worth = [
    usual &&
      `${counted(Math.floor(bonus / usual.price), "chapter")} at ${counted(usual.price, "coin")}`,
    pack &&
      currency &&
      price &&
      moneyInWords(
        Math.round((bonus * price) / (pack.coins + pack.bonus)),
        currency,
      ),
  ].filter(Boolean);
  return `A reader can earn about ${bonus} bonus a day, ${ads} of it from ads${worth.length > 0 ? `. That is worth ${worth.join(", or ")}` : ""}.`;
}
