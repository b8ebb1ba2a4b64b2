import { type ReactNode, useEffect, useEffectEvent, useRef } from "react";
import { useIsNear } from "../../ui/use-is-near.ts";

export const BOOKS_A_PAGE = 48;
const LOAD_AHEAD_PX = 800;

/** Stands at the end of a list that has more, and asks for it as the reader comes near. */
export function MoreBooks({ onNear }: { onNear: () => void }): ReactNode {
  const end = useRef<HTMLDivElement>(null);
  const isNear = useIsNear(end, LOAD_AHEAD_PX);
  const ask = useEffectEvent(onNear);
  useEffect(() => {
    if (isNear) ask();
  }, [isNear]);
  return <div ref={end} />;
}
