import { preference } from "../data/preferences.ts";

/** Unset, it follows the system. */
export const scheme = preference("scheme");

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

/** Carries the page's colour into the browser's bar and the safe areas. */
export function paintBrowserBar(): void {
  const { backgroundColor } = getComputedStyle(document.body);
  document
    .querySelector("meta[name=theme-color]")
    ?.setAttribute("content", backgroundColor);
}

function applyScheme(): void {
  const system = systemIsDark.matches ? "dark" : "light";
  document.documentElement.dataset.scheme = scheme.get() ?? system;
  paintBrowserBar();
}

export function followSystemScheme(): void {
  scheme.subscribe(applyScheme);
  systemIsDark.addEventListener("change", applyScheme);
  applyScheme();
}
