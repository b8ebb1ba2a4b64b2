import { backStop } from "./open-panels.ts";

/**
 * Back from the first entry of a visit leaves the page, and no script hears of it. So a panel opened
 * there puts a copy of the entry under it. The router's `catchBackStop` does the rest.
 */
export function addBackStop(): void {
  const state = history.state as { __TSR_index?: number } | null;
  if (backStop.isSet || state?.__TSR_index !== 0) return;
  backStop.isSet = true;
  // The router wraps `history`'s own methods, and must not take these for navigation.
  History.prototype.replaceState.call(
    history,
    { ...state, isBackStop: true },
    "",
  );
  History.prototype.pushState.call(history, state, "");
}
