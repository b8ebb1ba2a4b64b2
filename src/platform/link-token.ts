import { readPreference } from "../data/preferences.ts";

/** A restore or handover link opens an account, and a pixel or a replay reports the address. */

const KEY = "linkToken";

function tokenInAddress(): string | null | undefined {
  const path = location.pathname.replace(/\/$/, "");
  if (path === "/restore") return location.hash.slice(1);
  if (path === "/handover")
    return new URLSearchParams(location.search).get("token");
}

export const hasTokenInAddress = (): boolean => !!tokenInAddress();

/** A link made here stays, for a social app's "Open in browser" to carry. No tracker runs beside it. */
export function takeTokenFromAddress(): void {
  const token = tokenInAddress();
  if (!token || token === readPreference("handoverToken")) return;
  sessionStorage.setItem(KEY + location.pathname, token);
  history.replaceState(history.state, "", location.pathname);
}

/** The token that this tab came to this page with. It outlives a reload. */
export function takenToken(): string {
  return sessionStorage.getItem(KEY + location.pathname) ?? "";
}

export function forgetTakenToken(path: string): void {
  sessionStorage.removeItem(KEY + path);
}
