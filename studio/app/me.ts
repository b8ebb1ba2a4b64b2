import { createContext, useContext } from "react";
import type { CallName, Output } from "../api/call.ts";

export type Me = Output<"me">;

const KEY = "studio-me";

export const MeContext = createContext<Me | undefined>(undefined);

export function useMe(): Me & { can(name: CallName): boolean } {
  const me = useContext(MeContext)!;
  return { ...me, can: (name) => me.may.includes(name) };
}

/** Lets the studio open with no signal. */
export function rememberedMe(): Me | undefined {
  return (
    (JSON.parse(localStorage.getItem(KEY) ?? "null") as Me | null) ?? undefined
  );
}

export function rememberMe(me: Me | undefined): void {
  localStorage.setItem(KEY, JSON.stringify(me ?? null));
}
