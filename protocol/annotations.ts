import * as v from "valibot";
import { count, id, text } from "./fields.ts";

const HIGHLIGHT_TONES = ["yellow", "green", "blue", "pink"] as const;
export const EXCERPT_LIMIT = 1000;
export const NOTE_LIMIT = 2000;
/** For one account. */
export const ANNOTATION_LIMIT = 10_000;

const spot = v.object({ block: count, offset: count });

/** A bookmark or a highlight, with the reader's note. */
const annotation = v.object({
  id,
  bookId: id,
  chapterId: id,
  number: count,
  tone: v.picklist(["bookmark", ...HIGHLIGHT_TONES]),
  start: spot,
  end: spot,
  /** The words from `start`, which also find it again after an edit. */
  excerpt: text(EXCERPT_LIMIT),
  note: text(NOTE_LIMIT),
});

export const annotationCommands = {
  /** Makes one, or replaces the one with this id. The last to arrive stands. */
  annotate: annotation,
  removeAnnotation: v.object({ id, bookId: id }),
};

/** With no `annotation`, it has been removed. */
export const annotationRow = v.object({
  id: v.string(),
  annotation: v.optional(annotation),
});

export type Annotation = v.InferOutput<typeof annotation>;
