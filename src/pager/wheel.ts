import type { Direction } from "./types.ts";

const GESTURE_GAP_MS = 160;
const LEAST_TRAVEL = 24;
/** A mouse wheel moves in equal steps of at least this much. */
const NOTCH = 100;

/** Gives one direction per notch of a mouse wheel, or per stroke on a trackpad with all its inertia. */
export function createWheelReader() {
  let lastAt = -Infinity;
  let last = 0;
  let travel = 0;
  let isSpent = false;
  return (event: WheelEvent, forwardSide: Direction): Direction | undefined => {
    const { deltaX, deltaY, deltaMode, timeStamp } = event;
    const raw =
      Math.abs(deltaX) > Math.abs(deltaY) ? deltaX * forwardSide : deltaY;
    const delta = deltaMode ? Math.sign(raw) * NOTCH : raw;
    const isNotch = delta === last && Math.abs(delta) >= NOTCH;
    if (timeStamp - lastAt > GESTURE_GAP_MS || delta * last < 0 || isNotch) {
      travel = 0;
      isSpent = false;
    }
    lastAt = timeStamp;
    last = delta;
    travel += delta;
    if (isSpent || Math.abs(travel) < LEAST_TRAVEL) return;
    isSpent = true;
    return travel > 0 ? 1 : -1;
  };
}
