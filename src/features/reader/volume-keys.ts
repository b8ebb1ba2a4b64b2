import { preference } from "../../data/preferences.ts";
import type { Direction } from "../../pager/types.ts";
import { readParams } from "./read-params.ts";
import { pager } from "./stage.ts";

const DIRECTIONS: Record<string, Direction | undefined> = {
  AudioVolumeDown: 1,
  AudioVolumeUp: -1,
};

/** Most phones keep these keys from the page, so the setting shows only once one has arrived. */
export const hasVolumeKeys = preference("hasVolumeKeys");

export function listenForVolumeKeys(): () => void {
  const onKey = (event: KeyboardEvent) => {
    const direction = DIRECTIONS[event.key];
    if (!direction) return;
    hasVolumeKeys.set(true);
    if (!readParams.get().isVolume || window.speechSynthesis?.speaking) return;
    event.preventDefault();
    pager.turn(direction);
  };
  addEventListener("keydown", onKey);
  return () => removeEventListener("keydown", onKey);
}
