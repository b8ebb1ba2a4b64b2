/** Sheets and pop-ups, innermost last. Only that one answers keys. */
export const openPanels: { close: () => void }[] = [];

/** For the browser's Back. False when no panel is open. */
export function closeTopPanel(): boolean {
  const top = openPanels[openPanels.length - 1];
  top?.close();
  return !!top;
}

/** Whether the history has an entry for Back to land on: see back-stop.ts. */
export const backStop = { isSet: false };
