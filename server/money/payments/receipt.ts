import { inUnits } from "../../../protocol/currencies.ts";
import type { AccountChange } from "../../readers/accounts/change-account.ts";
import {
  type Letter,
  type MailLanguage,
  mailLanguage,
  queueMail,
} from "../../core/mail/letter.ts";
import type { OrderRow } from "./provider.ts";
import { restoreLink } from "./restore.ts";

type Names = [coins: string, bonus: string, vipDays: string];

const GOODS: Record<MailLanguage, Names> = {
  en: ["Coins: ", "Bonus: ", "Days of VIP: "],
  ru: ["Монеты: ", "Бонусы: ", "Дней VIP: "],
  zh: ["金币：", "赠币：", "VIP 天数："],
  pt: ["Moedas: ", "Bônus: ", "Dias de VIP: "],
};

export function goodsInWords(order: OrderRow): string {
  const names = GOODS[mailLanguage(order.language ?? undefined)];
  return [order.coins, order.bonus, order.vip_days]
    .flatMap((amount, index) => (amount > 0 ? `${names[index]}${amount}` : []))
    .join(" · ");
}

type Facts = Record<
  "goods" | "price" | "orderId" | "link" | "seller" | "date",
  string
>;

const receiptLetter: Letter<Facts> = {
  en: ({ goods, price, orderId, link, seller, date }) => ({
    subject: "Your Dogear receipt",
    text: `Thank you for your purchase.\n\n${goods}\nPaid: ${price}\nDate: ${date}\nOrder: ${orderId}\n\nIf you cannot see it in another browser or on another phone, open this link there. It works once, so keep it to yourself:\n${link}\n\nCoins are virtual items and are non-refundable.\n${seller}`,
  }),
  ru: ({ goods, price, orderId, link, seller, date }) => ({
    subject: "Ваш чек от Dogear",
    text: `Спасибо за покупку.\n\n${goods}\nОплачено: ${price}\nДата: ${date}\nЗаказ: ${orderId}\n\nЕсли покупки не видно в другом браузере или на другом телефоне, откройте там эту ссылку. Она одноразовая, никому её не передавайте:\n${link}\n\nМонеты — виртуальный товар, возврату они не подлежат.\n${seller}`,
  }),
  zh: ({ goods, price, orderId, link, seller, date }) => ({
    subject: "你的 Dogear 收据",
    text: `感谢购买。\n\n${goods}\n实付：${price}\n日期：${date}\n订单：${orderId}\n\n如果在其他浏览器或手机上看不到这笔购买，请在那里打开此链接。链接仅可使用一次，请勿转发：\n${link}\n\n金币为虚拟商品，不予退款。\n${seller}`,
  }),
  pt: ({ goods, price, orderId, link, seller, date }) => ({
    subject: "Seu recibo do Dogear",
    text: `Obrigado pela compra.\n\n${goods}\nValor pago: ${price}\nData: ${date}\nPedido: ${orderId}\n\nSe a compra não aparecer em outro navegador ou celular, abra este link nele. O link vale uma vez; não o compartilhe:\n${link}\n\nMoedas são itens virtuais e não são reembolsáveis.\n${seller}`,
  }),
};

type RefundFacts = Omit<Facts, "link">;

const refundLetter: Letter<RefundFacts> = {
  en: ({ goods, price, orderId, seller, date }) => ({
    subject: "Your Dogear payment was refunded or disputed",
    text: `${price} of your payment has been refunded, or is held in a dispute. The same share of what it bought has been taken back.\n\n${goods}\nDate: ${date}\nOrder: ${orderId}\n\nChapters that you unlocked stay yours. If you had spent the coins, your next top-up covers them first.\n${seller}`,
  }),
  ru: ({ goods, price, orderId, seller, date }) => ({
    subject: "Ваш платёж в Dogear возвращён или оспорен",
    text: `Сумма ${price} возвращена или удерживается из-за спора. Такая же доля покупки списана.\n\n${goods}\nДата: ${date}\nЗаказ: ${orderId}\n\nОткрытые главы остаются у вас. Если монеты уже потрачены, следующее пополнение сначала покроет их.\n${seller}`,
  }),
  zh: ({ goods, price, orderId, seller, date }) => ({
    subject: "你在 Dogear 的付款已退款或存在争议",
    text: `你的付款中有 ${price} 已退还或因争议被冻结，所购内容已按相同比例收回。\n\n${goods}\n日期：${date}\n订单：${orderId}\n\n已解锁的章节仍归你所有。如果金币已经用掉，下次充值会先补足这部分。\n${seller}`,
  }),
  pt: ({ goods, price, orderId, seller, date }) => ({
    subject: "Seu pagamento no Dogear foi reembolsado ou contestado",
    text: `${price} do seu pagamento foi reembolsado ou está retido em uma contestação. A mesma parte da compra foi retirada.\n\n${goods}\nData: ${date}\nPedido: ${orderId}\n\nOs capítulos desbloqueados continuam seus. Se você já gastou as moedas, a próxima recarga as cobre primeiro.\n${seller}`,
  }),
};

function factsOf(
  { services: { settings }, now }: AccountChange,
  order: OrderRow,
  money: number,
): RefundFacts {
  const { id: orderId, currency } = order;
  const language = mailLanguage(order.language ?? undefined);
  const { timeZone, operator } = settings;
  return {
    goods: goodsInWords(order),
    price: inUnits(money, currency).toLocaleString(language, {
      style: "currency",
      currency,
    }),
    orderId,
    date: new Date(now).toLocaleDateString(language, {
      dateStyle: "long",
      timeZone,
    }),
    seller: Object.values(operator).filter(Boolean).join("\n"),
  };
}

export async function mailReceipt(
  change: AccountChange,
  order: OrderRow,
  to: string,
): Promise<void> {
  const language = order.language ?? undefined;
  await queueMail(change, { to, language }, receiptLetter, {
    ...factsOf(change, order, order.money),
    link: await restoreLink(change, order.id),
  });
}

/** `money` is how much more the provider now holds back. */
export async function mailRefund(
  change: AccountChange,
  order: OrderRow,
  money: number,
): Promise<void> {
  if (!order.email || money <= 0) return;
  const reader = { to: order.email, language: order.language ?? undefined };
  await queueMail(change, reader, refundLetter, factsOf(change, order, money));
}
