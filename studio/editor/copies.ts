import type { JSONContent } from "@tiptap/core";
import { createStore, del, set, values } from "idb-keyval";
import type { Output } from "../api/call.ts";

/**
 * What is being written, on the device. A copy of the whole chapter is in IndexedDB, and each keystroke
 * since is in a journal in local storage, which is written before the key's event ends.
 */

export type Opened = Omit<
  Output<"chapter">,
  "blocks" | "title" | "version" | "revision"
>;

export interface Copy {
  /** Each tab has its own. */
  key: string;
  staffId: string;
  bookId: string;
  chapterId: string;
  title: string;
  doc: JSONContent;
  /** How many of the journal's entries it holds. */
  entries: number;
  isUnsent: boolean;
  madeOn: string[];
  revision: string;
  opened: Opened;
  time: number;
}

export type Entry = { step: unknown } | { title: string };

export interface Journal {
  /** The number of entries before the first. */
  from: number;
  entries: Entry[];
}

const store = createStore("dogear-studio", "copies");
const journalKey = (key: string) => `studio-journal ${key}`;

export const saveCopy = (copy: Copy) => set(copy.key, copy, store);

export function saveJournal(key: string, journal: Journal): void {
  localStorage.setItem(journalKey(key), JSON.stringify(journal));
}

export function entriesAfter({ key, entries }: Copy): Entry[] {
  const journal = JSON.parse(
    localStorage.getItem(journalKey(key)) ?? "null",
  ) as Journal | null;
  return journal && journal.from <= entries
    ? journal.entries.slice(entries - journal.from)
    : [];
}

export const isUnsent = (copy: Copy) =>
  copy.isUnsent || entriesAfter(copy).length > 0;

export async function removeCopy(key: string): Promise<void> {
  await del(key, store);
  localStorage.removeItem(journalKey(key));
}

/** Marks a copy as an open tab's, until the function that it returns is called. */
export function holdCopy(key: string): () => void {
  let release = () => {};
  const held = new Promise<void>((done) => (release = done));
  void navigator.locks?.request(journalKey(key), () => held);
  return release;
}

/** Those of tabs that have closed, newest first. */
export async function leftCopies(staffId: string): Promise<Copy[]> {
  const held = (await navigator.locks?.query())?.held ?? [];
  return (await values<Copy>(store))
    .filter(
      (copy) =>
        copy.staffId === staffId &&
        !held.some(({ name }) => name === journalKey(copy.key)),
    )
    .sort((a, b) => b.time - a.time);
}
