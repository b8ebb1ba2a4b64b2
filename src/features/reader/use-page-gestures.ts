import { type HTMLAttributes, useEffect, useRef, useState } from "react";
import { keyDirection } from "../../pager/keys.ts";
import type { Direction } from "../../pager/types.ts";

/** The share of the width, at each side, in which a tap turns the page. */
const EDGE_SHARE = 0.33;
/** Edge taps this close together are one run of page turns. */
const RUN_OF_TURNS_MS = 1500;
const SWIPE_PX = 60;

/** Whether the reader's last act was a tap on the text, and not a key or a menu. */
let wasPageTapped = false;
for (const name of ["click", "keydown"])
  addEventListener(
    name,
    ({ target }) =>
      (wasPageTapped =
        name === "click" && !!(target as Element).closest?.("#page")),
    true,
  );

/** Makes a page with no text turn back like any other, and keeps a page turn from pressing what is marked `data-spends`. */
export function usePageGestures(
  onTurnBack: (() => void) | undefined,
  forwardSide: Direction,
): HTMLAttributes<HTMLElement> {
  const [turnedAt] = useState(() =>
    wasPageTapped ? performance.now() : -Infinity,
  );
  const lastTurn = useRef(turnedAt);
  const downAt = useRef(0);

  useEffect(() => {
    const onKey = (event: KeyboardEvent) =>
      keyDirection(event, forwardSide) === -1 && onTurnBack?.();
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [onTurnBack, forwardSide]);

  return {
    onPointerDown: ({ clientX }) => (downAt.current = clientX),
    onPointerUp({ clientX, currentTarget, target }) {
      if (
        (clientX - downAt.current) * forwardSide > SWIPE_PX &&
        currentTarget.contains(target as Node)
      )
        onTurnBack?.();
    },
    onClickCapture(event) {
      const { clientX, detail, timeStamp, currentTarget } = event;
      const target = event.target as Element;
      const fromMiddle = (clientX / innerWidth - 0.5) * forwardSide;
      const isOnPage = detail > 0 && currentTarget.contains(target);
      if (!isOnPage || Math.abs(fromMiddle) < 0.5 - EDGE_SHARE) return;
      const isStillTurning = timeStamp - lastTurn.current < RUN_OF_TURNS_MS;
      const isGuarded = isStillTurning && target.closest("[data-spends]");
      if (target.closest("a, button, label") && !isGuarded) return;
      event.preventDefault();
      event.stopPropagation();
      lastTurn.current = timeStamp;
      if (fromMiddle < 0) onTurnBack?.();
    },
  };
}
