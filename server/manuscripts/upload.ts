/** Files by their path inside a folder or an archive, with "/" between its steps. */
export interface Files {
  names: string[];
  has(name: string): boolean;
  read(name: string): Uint8Array | undefined;
}

/** One file, with those that it may link to, or a folder of chapters. `name` has no folder in it. */
export type Upload =
  | { name: string; bytes: Buffer; beside?: Files }
  | { name: string; files: Files };

/** What operating systems and editors leave behind. */
export const LITTER = /(^|\/)(\.|~\$|__MACOSX|Thumbs\.db$|desktop\.ini$)/i;

export function filesOf(files: Map<string, Uint8Array> = new Map()): Files {
  return {
    names: [...files.keys()],
    has: (name) => files.has(name),
    read: (name) => files.get(name),
  };
}
