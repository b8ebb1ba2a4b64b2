import { createSignal } from "../../data/signal.ts";
import { nowListening } from "../../platform/now-listening.ts";

/** It is in no screen, so it plays on when screens change. */
export const audio = new Audio();
audio.crossOrigin = "anonymous";

export const SLEEP_MINUTES = [15, 30, 60];

/** Minutes, or the end of the chapter. */
export type Sleep = number | "chapter" | "off";

export const sleep = createSignal<Sleep>("off");

/** Set by whatever keeps the player playing. */
export const retryPlayback = createSignal<() => void>(() => {});

let timer: number | undefined;

export function setSleep(choice: Sleep): void {
  clearTimeout(timer);
  sleep.set(choice);
  if (typeof choice !== "number") return;
  timer = window.setTimeout(() => {
    audio.pause();
    sleep.set("off");
  }, choice * 60_000);
}

export function listenTo(bookId: string, number: number): void {
  const now = nowListening.get();
  if (now?.bookId !== bookId || now.number !== number)
    nowListening.set({ bookId, number });
}
