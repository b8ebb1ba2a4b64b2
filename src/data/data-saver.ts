import { preference } from "./preferences.ts";

export const dataSaver = preference("dataSaver");

export function isSavingData(): boolean {
  const choice = dataSaver.get() ?? "auto";
  if (choice !== "auto") return choice === "on";
  const { connection } = (globalThis.navigator ?? {}) as {
    connection?: { saveData?: boolean; effectiveType?: string };
  };
  return (
    !!connection?.saveData || /[23]g$/.test(connection?.effectiveType ?? "")
  );
}
