import * as v from "valibot";
import { email } from "../../../protocol/sign-in.ts";
import { DAY_MS } from "../../../protocol/store-day.ts";
import type { AccountChange } from "../../readers/accounts/change-account.ts";
import { noteConversion } from "../../readers/accounts/conversion.ts";
import { postToLedger } from "../wallet/ledger.ts";
import { updateOrder } from "./orders.ts";
import type { OrderRow, Payment } from "./provider.ts";
import { mailReceipt } from "./receipt.ts";

async function credit(
  change: AccountChange,
  order: OrderRow,
  payment: Payment,
): Promise<void> {
  const { db, account, now } = change;
  if (payment.money !== order.money || payment.currency !== order.currency)
    throw new Error(
      `Order ${order.id} is for ${order.money} ${order.currency}, but ${payment.money} ${payment.currency} was paid.`,
    );
  await postToLedger(change, "top-up", order.id, order);
  await noteConversion(change);
  if (order.vip_days > 0)
    account.vip_until =
      Math.max(account.vip_until, now) + order.vip_days * DAY_MS;

  const payer = v.safeParse(email, order.email ?? payment.email);
  if (!payer.success || account.kind === "deleted") return;
  await updateOrder(db, order.id, { email: payer.output });
  await mailReceipt(change, order, payer.output);
}

/**
 * Holds back the share of the pack that `money` is of its price, giving back any held beyond that.
 * Bonus that is already spent is taken in coins, which may leave a debt.
 */
async function takeBack(
  change: AccountChange,
  order: OrderRow,
  money: number,
): Promise<void> {
  if (money === order.taken_money) return;
  const { db, account } = change;
  const share = (amount: number, of = money) =>
    Math.ceil((amount * of) / order.money);
  const bonus = Math.min(share(order.bonus), account.bonus + order.taken_bonus);
  const coins = share(order.coins) + share(order.bonus) - bonus;
  await postToLedger(
    change,
    "refund",
    `${order.id} ${account.ledger_seq + 1}`,
    { coins: order.taken_coins - coins, bonus: order.taken_bonus - bonus },
  );
  const days = share(order.vip_days) - share(order.vip_days, order.taken_money);
  account.vip_until -= days * DAY_MS;
  await updateOrder(db, order.id, {
    taken_money: money,
    taken_coins: coins,
    taken_bonus: bonus,
  });
}

/** Brings an order, and its wallet, in line with its payment. A paid order credits once and stays paid. */
export async function settleOrder(
  change: AccountChange,
  order: OrderRow,
  payment: Payment,
): Promise<void> {
  const { status, paymentId, takenBack = 0 } = payment;
  if (order.status !== "paid") {
    await updateOrder(change.db, order.id, { status, payment_id: paymentId });
    if (status === "paid") await credit(change, order, payment);
    else return;
  }
  if (order.reversed) await takeBack(change, order, order.money);
  else if (status === "paid")
    await takeBack(change, order, Math.min(takenBack, order.money));
}
