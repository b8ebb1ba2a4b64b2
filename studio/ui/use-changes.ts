import { useRef } from "react";
import { refusalOf } from "../api/call.ts";
import type { Values } from "./Form.tsx";

/**
 * Sends only the fields that were changed, with what they were, so that two people's edits do not undo each other.
 * After a refusal as stale, a second try overrules that field.
 */
export function useChanges(
  shown: Values,
  send: (changed: Values, was: Values) => Promise<unknown>,
) {
  const first = useRef(shown);
  const overruled = useRef<string[]>([]);
  return async (typed: Values): Promise<void> => {
    const changed: Values = {};
    const was: Values = {};
    for (const [name, raw] of Object.entries(typed)) {
      const value = raw.replace(/\r\n/g, "\n");
      if (value === first.current[name]) continue;
      changed[name] = value;
      if (!overruled.current.includes(name))
        was[name] = first.current[name] ?? "";
    }
    try {
      await send(changed, was);
    } catch (error) {
      const { reason, field = "" } = refusalOf(error);
      if (reason === "stale-field") overruled.current.push(field);
      throw error;
    }
    first.current = { ...first.current, ...changed };
    // The server may have tidied what it was sent.
    overruled.current = Object.keys(changed).filter(
      (name) => /^\s|\s$|,/.test(changed[name]!) || name === "language",
    );
  };
}
