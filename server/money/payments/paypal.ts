import { currencyDigits } from "../../../protocol/currencies.ts";
import type { Services } from "../../core/services.ts";
import { callPaypal, paypalKeys } from "./paypal-api.ts";
import type { OrderRow, Payment, PaymentProvider } from "./provider.ts";
import { goodsInWords } from "./receipt.ts";

const ORDERS = "/v2/checkout/orders";

interface Movement {
  id: string;
  status: string;
  amount: { value: string; currency_code: string };
}

interface Linked {
  links?: { rel: string; href: string }[];
}

interface PaypalOrder extends Linked {
  id: string;
  status: string;
  payer?: { email_address?: string };
  purchase_units?: {
    custom_id?: string;
    payments?: { captures?: Movement[]; refunds?: Movement[] };
  }[];
}

interface PaypalEvent {
  event_type?: string;
  resource?: PaypalOrder & { custom_id?: string };
}

const CAPTURE_STATUSES: Record<string, Payment["status"]> = {
  COMPLETED: "paid",
  PARTIALLY_REFUNDED: "paid",
  REFUNDED: "paid",
  DECLINED: "failed",
  FAILED: "failed",
};

function moneyOf({ amount }: Movement): number {
  const digits = currencyDigits(amount.currency_code);
  return Math.round(Number(amount.value) * 10 ** digits);
}

function link({ links }: Linked, rel: string): string | undefined {
  return links?.find((each) => each.rel === rel)?.href;
}

export async function openPaypalOrder(
  services: Services,
  order: OrderRow,
  returnUrl: string,
) {
  const digits = currencyDigits(order.currency);
  const unit = {
    custom_id: order.id,
    description: goodsInWords(order),
    amount: {
      currency_code: order.currency,
      value: (order.money / 10 ** digits).toFixed(digits),
    },
  };
  const experience_context = {
    return_url: returnUrl,
    cancel_url: returnUrl,
    shipping_preference: "NO_SHIPPING",
    user_action: "PAY_NOW",
  };
  const { ok, body, issue } = order.reference
    ? await callPaypal<PaypalOrder>(services, `${ORDERS}/${order.reference}`)
    : await callPaypal<PaypalOrder>(services, ORDERS, {
        requestId: `create-${order.id}`,
        json: JSON.stringify({
          intent: "CAPTURE",
          purchase_units: [unit],
          payment_source: { paypal: { experience_context } },
        }),
      });
  if (!ok) throw new Error(`PayPal refused order ${order.id}: ${issue}`);
  const url = link(body, "payer-action") ?? link(body, "approve") ?? returnUrl;
  return { reference: body.id, url };
}

function toPayment({ status, payer, purchase_units }: PaypalOrder): Payment {
  const { captures = [], refunds = [] } = purchase_units?.[0]?.payments ?? {};
  const [capture] = captures;
  if (!capture) return { status: status === "VOIDED" ? "failed" : "open" };
  const refunded = refunds
    .filter((refund) => !["CANCELLED", "FAILED"].includes(refund.status))
    .reduce((sum, refund) => sum + moneyOf(refund), 0);
  return {
    status: CAPTURE_STATUSES[capture.status] ?? "pending",
    paymentId: capture.id,
    money: moneyOf(capture),
    currency: capture.amount.currency_code,
    email: payer?.email_address,
    takenBack: capture.status === "REFUNDED" ? moneyOf(capture) : refunded,
  };
}

function parseEvent(body: Buffer): PaypalEvent | undefined {
  try {
    return JSON.parse(body.toString()) as PaypalEvent;
  } catch {
    return undefined;
  }
}

export const paypal: PaymentProvider = {
  /** Approval is not payment, so an approved order is captured here, whether or not its tab is open. */
  async readPayment(services, { id, reference, status }) {
    const path = `${ORDERS}/${reference}`;
    let answer = await callPaypal<PaypalOrder>(services, path);
    if (answer.body.status === "APPROVED") {
      // The buyer was told that it failed and may have paid another way, so it is never tried again.
      if (status === "failed") return { status };
      const capture = await callPaypal(services, `${path}/capture`, {
        requestId: `capture-${id}`,
        json: "{}",
      });
      if (capture.status === 422 && capture.issue !== "ORDER_ALREADY_CAPTURED")
        return { status: "failed" };
      answer = await callPaypal<PaypalOrder>(services, path);
    }
    // PayPal forgets an order that nobody approves.
    if (answer.status === 404) return { status: "failed" };
    if (!answer.ok) throw new Error(`PayPal answered ${answer.status}.`);
    return toPayment(answer.body);
  },

  async readWebhook(services, body, headers) {
    const event = parseEvent(body);
    if (!event) return undefined;
    const claims = JSON.stringify({
      auth_algo: headers["paypal-auth-algo"],
      cert_url: headers["paypal-cert-url"],
      transmission_id: headers["paypal-transmission-id"],
      transmission_sig: headers["paypal-transmission-sig"],
      transmission_time: headers["paypal-transmission-time"],
      webhook_id: paypalKeys(services).webhookId,
    });
    // The signature is over the exact bytes. They parsed as one JSON value, so they add no field.
    const json = `${claims.slice(0, -1)},"webhook_event":${body.toString()}}`;
    const verdict = await callPaypal<{ verification_status?: string }>(
      services,
      "/v1/notifications/verify-webhook-signature",
      { json },
    );
    if (verdict.body.verification_status !== "SUCCESS") return undefined;

    const { resource, event_type } = event;
    return {
      orderId: resource?.custom_id ?? resource?.purchase_units?.[0]?.custom_id,
      // A refund's own id is not the capture's, which is in its link upward.
      paymentId: resource && link(resource, "up")?.split("/").pop(),
      reversed: event_type === "PAYMENT.CAPTURE.REVERSED",
    };
  },
};
