import type { Annotation } from "../../protocol/annotations.ts";
import { readPreference, writePreference } from "./preferences.ts";

/** Words that are still being typed. They are written at each key, so they outlive the app. */
export interface Draft {
  text: string;
  /** For a note: what it belongs to, as that was when the typing began. */
  annotation?: Annotation;
}

export function readDrafts(): Record<string, Draft> {
  return readPreference("drafts") ?? {};
}

/** With no draft, it is dropped. */
export function keepDraft(key: string, draft?: Draft): void {
  const { [key]: _earlier, ...others } = readDrafts();
  writePreference("drafts", draft ? { ...others, [key]: draft } : others);
}
