import { OperatorError } from "./errors.ts";
import type { Settings } from "./settings/settings.ts";

export const OUTSIDE_TIMEOUT_MS = 20_000;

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

/** An outside service's address, or the same path on the tests' stand-in. */
export function outsideUrl(
  { standIn }: Settings,
  address: string,
  query: Record<string, string> = {},
): URL {
  const { origin, pathname } = new URL(address);
  const url = new URL(pathname, standIn ?? origin);
  url.search = new URLSearchParams(query).toString();
  return url;
}

/** Throws when the service is in trouble. A refusal is the caller's to read. */
export async function fetchOutside<Body>(
  url: URL,
  init: RequestInit = {},
): Promise<{ status: number; ok: boolean; body: Body }> {
  const response = await fetch(url, {
    ...init,
    redirect: "error",
    signal: AbortSignal.timeout(OUTSIDE_TIMEOUT_MS),
  });
  const { status, ok } = response;
  if (status >= 500 || status === 429)
    throw new Error(`${url.host} answered ${status}.`);
  return { status, ok, body: (await response.json()) as Body };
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
