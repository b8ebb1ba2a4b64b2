export interface ContentsEntry {
  label: string;
  /** Absent for a label that only groups its children. */
  link?: string;
  children: ContentsEntry[];
}

export interface Contents {
  entries: ContentsEntry[];
  /** No chapter is to be looked for beyond the entries. */
  complete?: boolean;
  /** What the publisher says stands at a link, such as "bodymatter" or "toc". */
  landmarks: { type: string; link: string }[];
}
