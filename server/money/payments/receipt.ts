import { currencyDigits } from "../../../protocol/currencies.ts";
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

type Facts = Record<"goods" | "price" | "orderId" | "link" | "seller", string>;

const receiptLetter: Letter<Facts> = {
  en: ({ goods, price, orderId, link, seller }) => ({
    subject: "Your Dogear receipt",
    text: `Thank you for your purchase.\n\n${goods}\nPaid: ${price}\nOrder: ${orderId}\n\nIf you cannot see it in another browser or on another phone, open this link there. It works once, so keep it to yourself:\n${link}\n\nCoins are virtual items and are non-refundable.\n${seller}`,
  }),
  ru: ({ goods, price, orderId, link, seller }) => ({
    subject: "Ваш чек от Dogear",
    text: `Спасибо за покупку.\n\n${goods}\nОплачено: ${price}\nЗаказ: ${orderId}\n\nЕсли покупки не видно в другом браузере или на другом телефоне, откройте там эту ссылку. Она одноразовая, никому её не передавайте:\n${link}\n\nМонеты — виртуальный товар, возврату они не подлежат.\n${seller}`,
  }),
  zh: ({ goods, price, orderId, link, seller }) => ({
    subject: "你的 Dogear 收据",
    text: `感谢购买。\n\n${goods}\n实付：${price}\n订单：${orderId}\n\n如果在其他浏览器或手机上看不到这笔购买，请在那里打开此链接。链接仅可使用一次，请勿转发：\n${link}\n\n金币为虚拟商品，不予退款。\n${seller}`,
  }),
  pt: ({ goods, price, orderId, link, seller }) => ({
    subject: "Seu recibo do Dogear",
    text: `Obrigado pela compra.\n\n${goods}\nValor pago: ${price}\nPedido: ${orderId}\n\nSe a compra não aparecer em outro navegador ou celular, abra este link nele. O link vale uma vez; não o compartilhe:\n${link}\n\nMoedas são itens virtuais e não são reembolsáveis.\n${seller}`,
  }),
};

export async function mailReceipt(
  change: AccountChange,
  order: OrderRow,
  to: string,
): Promise<void> {
  const { id: orderId, money, currency } = order;
  const language = mailLanguage(order.language ?? undefined);
  const price = new Intl.NumberFormat(language, {
    style: "currency",
    currency,
  }).format(money / 10 ** currencyDigits(currency));
  await queueMail(change, { to, language }, receiptLetter, {
    goods: goodsInWords(order),
    price,
    orderId,
    link: await restoreLink(change, orderId),
    seller: Object.values(change.services.settings.operator)
      .filter(Boolean)
      .join("\n"),
  });
}
