/**
 * A restore or handover link opens an account, and another company's script can read the address. So
 * index.html moves its token to sessionStorage, under the page's path, before any other script runs.
 */

/** A link made here stays in the address, for a social app's "Open in browser" to carry. */
export function hasTokenInAddress(): boolean {
  return new URLSearchParams(location.search).has("token");
}

export function takenToken(): string {
  return sessionStorage.getItem(location.pathname) ?? "";
}

export function forgetTakenToken(path: string): void {
  sessionStorage.removeItem(path);
}
