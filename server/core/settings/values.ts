import { OperatorError } from "../errors.ts";

/** Keys are sent there, so it can only be this machine. */
export function readStandIn(address: string | undefined): string | undefined {
  if (!address) return undefined;
  const url = URL.parse(address);
  if (url?.protocol === "http:" && url.hostname === "127.0.0.1")
    return url.origin;
  throw new OperatorError(
    "bad-settings",
    "DOGEAR_STAND_IN is for tests, and must look like http://127.0.0.1:4000.",
  );
}

/** The values of settings that only work together, or undefined when none is set. */
export function settingsTogether<Key extends string>(
  env: Record<string, string | undefined>,
  names: Record<Key, string>,
): Record<Key, string> | undefined {
  const all = Object.values<string>(names);
  const missing = all.filter((name) => !env[name]);
  if (missing.length === all.length) return undefined;
  if (missing.length > 0)
    throw new OperatorError(
      "bad-settings",
      `Set ${missing.join(" and ")} too, or unset ${all.find((name) => env[name])}.`,
    );
  return Object.fromEntries(
    Object.entries<string>(names).map(([key, name]) => [key, env[name]]),
  ) as Record<Key, string>;
}

export function wholeNumber(name: string, text: string, max: number): number {
  if (/^\d+$/.test(text) && Number(text) <= max) return Number(text);
  throw new OperatorError(
    "bad-settings",
    `${name} must be a whole number from 0 to ${max}, not "${text}".`,
  );
}
