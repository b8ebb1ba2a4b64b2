import {
  type DragEvent,
  type PointerEvent,
  type RefObject,
  useEffect,
  useEffectEvent,
  useRef,
  type WheelEvent,
} from "react";

const TAP_PIXELS = 10;
const SWIPE_PIXELS = 60;
const WHEEL_PAUSE_MS = 250;
const SLIDE_MS = 220;

export type Step = 1 | -1;

interface Gestures {
  /** False when there is nothing that way. */
  onStep(step: Step): boolean;
  onTap(): void;
  onNudge(step: Step): void;
}

/** Drags `slide` with the finger. Keys and the wheel do the same as a swipe. Returns the props of the surface. */
export function useSwipe(
  slide: RefObject<HTMLElement | null>,
  gestures: Gestures,
) {
  const pressedAt = useRef<number>(undefined);
  const wheeledAt = useRef(-Infinity);

  function drag(pixels: number) {
    slide.current?.style.setProperty("transform", `translateY(${pixels}px)`);
  }
  function glide(step: Step | undefined, dragged = 0) {
    pressedAt.current = undefined;
    drag(0);
    // The neighbour that the drag uncovered is now the episode itself, and slides on from there.
    const from =
      step && gestures.onStep(step) ? dragged + step * innerHeight : dragged;
    if (from && !matchMedia("(prefers-reduced-motion: reduce)").matches)
      slide.current?.animate(
        { transform: [`translateY(${from}px)`, "none"] },
        { duration: SLIDE_MS, easing: "ease-out" },
      );
  }

  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const target = event.target as Element;
    if (document.querySelector("[role=dialog]") || target.closest("input"))
      return;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "ArrowDown") glide(1);
    else if (event.key === "ArrowUp") glide(-1);
    else if (event.key === "ArrowRight") gestures.onNudge(1);
    else if (event.key === "ArrowLeft") gestures.onNudge(-1);
    else if (event.key === " " && !target.closest("button")) gestures.onTap();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => onKey(event);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);

  return {
    onPointerDown({ button, clientY, currentTarget, target }: PointerEvent) {
      // React also sends up the presses in a sheet that was opened from here.
      if (button === 0 && currentTarget.contains(target as Node))
        pressedAt.current = clientY;
    },
    onPointerMove({ clientY, currentTarget, pointerId }: PointerEvent) {
      const moved = clientY - (pressedAt.current ?? clientY);
      // Until then it may be a press of a button.
      if (Math.abs(moved) < TAP_PIXELS) return;
      currentTarget.setPointerCapture(pointerId);
      drag(moved);
    },
    onPointerUp({ clientY, target }: PointerEvent) {
      if (pressedAt.current === undefined) return;
      const moved = clientY - pressedAt.current;
      if (
        Math.abs(moved) < TAP_PIXELS &&
        !(target as Element).closest("button")
      )
        gestures.onTap();
      const step = moved < 0 ? 1 : -1;
      glide(Math.abs(moved) < SWIPE_PIXELS ? undefined : step, moved);
    },
    // Dragging a link would cancel the swipe.
    onDragStart: (event: DragEvent) => event.preventDefault(),
    onPointerCancel: () => glide(undefined),
    onWheel({ deltaY, timeStamp, currentTarget, target }: WheelEvent) {
      if (
        !currentTarget.contains(target as Node) ||
        currentTarget.hasAttribute("data-scrolls")
      )
        return;
      if (deltaY && timeStamp - wheeledAt.current > WHEEL_PAUSE_MS)
        glide(deltaY > 0 ? 1 : -1);
      wheeledAt.current = timeStamp;
    },
  };
}
