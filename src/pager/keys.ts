import { closest } from "./elements.ts";
import type { Direction } from "./types.ts";

const FIELDS =
  "input,textarea,select,[contenteditable]:not([contenteditable=false]),[role=slider]";
const PRESSED_BY_SPACE =
  "button,summary,[role=button],[role=switch],[role=checkbox]";

/** The way that a key turns the page, unless it is meant for something else. */
export function keyDirection(
  event: KeyboardEvent,
  forwardSide: Direction,
): Direction | undefined {
  const { key, shiftKey } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.defaultPrevented || closest(event, FIELDS)) return;
  if (key === " ")
    return closest(event, PRESSED_BY_SPACE) ? undefined : shiftKey ? -1 : 1;
  if (shiftKey) return;
  if (key === "ArrowRight") return forwardSide;
  if (key === "ArrowLeft") return -forwardSide as Direction;
  if (/^(Arrow|Page)Down$/.test(key)) return 1;
  if (/^(Arrow|Page)Up$/.test(key)) return -1;
}
