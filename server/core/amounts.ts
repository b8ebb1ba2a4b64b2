import { CURRENCIES, currencyDigits } from "../../protocol/currencies.ts";
import { OperatorError } from "./errors.ts";

/** Numbers and money, as staff type and read them. */

function refuse(field: string, rule: string, typed: string | number): never {
  throw new OperatorError(
    "invalid",
    `${field} must be ${rule}, not "${String(typed).slice(0, 60)}".`,
    { field },
  );
}

export function wholeNumber(
  field: string,
  typed: string | number,
  least: number,
  most: number,
): number {
  const number = Number(/^\s*(\d+)\s*%?\s*$/.exec(String(typed))?.[1]);
  return number >= least && number <= most
    ? number
    : refuse(field, `a whole number from ${least} to ${most}`, typed);
}

export function parseCurrency(typed = ""): string {
  const currency = typed.trim().toUpperCase();
  return CURRENCIES.has(currency)
    ? currency
    : refuse("currency", "a code such as USD or BRL", typed);
}

/** "4.99" and "4,99" are 499 cents. "1.000" is refused: it is 1 in one country and 1000 in the next. */
export function parseMoney(
  field: string,
  typed: string | number,
  currency: string,
): number {
  const digits = currencyDigits(currency);
  const [, whole, part = ""] =
    /^(-?\d{1,9})(?:[.,](\d{1,2}))?$/.exec(String(typed).trim()) ?? [];
  return whole && part.length <= digits
    ? Number(whole + part.padEnd(digits, "0"))
    : refuse(field, `an amount such as ${digits ? "12.50" : "1250"}`, typed);
}

export function inUnits(money: number, currency: string): number {
  return money / 10 ** currencyDigits(currency);
}

export function moneyInWords(money: number, currency: string): string {
  return `${inUnits(money, currency).toFixed(currencyDigits(currency))} ${currency}`;
}
