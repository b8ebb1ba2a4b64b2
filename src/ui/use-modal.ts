import { type RefObject, useEffectEvent, useLayoutEffect } from "react";
import { addBackStop } from "./back-stop.ts";
import { openPanels } from "./open-panels.ts";

const FOCUSABLE =
  "a[href], button:enabled, input:enabled, select:enabled, textarea:enabled, [tabindex='0']";

/** Android's back gesture, where the browser offers it. */
declare const CloseWatcher:
  (new () => { onclose: () => void; destroy(): void }) | undefined;

function blockApp(): void {
  const isBlocked = openPanels.length > 0;
  document.getElementById("app")?.toggleAttribute("inert", isBlocked);
  document.documentElement.style.overflow = isBlocked ? "hidden" : "";
}

/** Tab takes a group of radio buttons as one stop. */
function isSameStop(one: Element | null, other: Element | undefined): boolean {
  const group = one?.closest("[role=radiogroup]");
  return one === other || (!!group && !!other && group.contains(other));
}

export function keepTabInside(panel: HTMLElement, event: KeyboardEvent): void {
  const stops = [...panel.querySelectorAll<HTMLElement>(FOCUSABLE)];
  if (event.shiftKey) stops.reverse();
  const { activeElement } = document;
  const isInside = activeElement !== panel && panel.contains(activeElement);
  if (isInside && !isSameStop(activeElement, stops[stops.length - 1])) return;
  event.preventDefault();
  stops[0]?.focus();
}

/** Holds the focus and the keys in a panel, closes it on Escape or Back, and returns the focus. */
export function useModal(
  ref: RefObject<HTMLElement | null>,
  onClose: () => void,
): void {
  const close = useEffectEvent(onClose);
  // Before the paint, or a quick Back would leave the page under a panel that already shows.
  useLayoutEffect(() => {
    const panel = ref.current;
    if (!panel) return;
    const entry = { close: () => close() };
    const opener = document.activeElement;
    const onKey = (event: KeyboardEvent) => {
      if (openPanels[openPanels.length - 1] !== entry) return;
      // The page behind must not turn.
      event.stopPropagation();
      if (event.key === "Tab") keepTabInside(panel, event);
      if (event.key !== "Escape" || event.isComposing) return;
      event.preventDefault();
      close();
    };
    const watcher =
      typeof CloseWatcher === "undefined" ? undefined : new CloseWatcher();
    if (watcher) watcher.onclose = () => close();
    // With no page before this one, Back is only ever the gesture.
    const holdBack = () => (!watcher || history.length > 1) && addBackStop();

    openPanels.push(entry);
    holdBack();
    blockApp();
    (panel.querySelector<HTMLElement>("[data-autofocus]") ?? panel).focus();
    document.addEventListener("keydown", onKey);
    return () => {
      document.removeEventListener("keydown", onKey);
      watcher?.destroy();
      openPanels.splice(openPanels.indexOf(entry), 1);
      if (openPanels.length > 0) holdBack();
      blockApp();
      if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    };
  }, [ref]);
}
