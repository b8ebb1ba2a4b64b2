import * as v from "valibot";
import { id } from "../../../../protocol/fields.ts";
import { runApart } from "../../../core/jobs/apart.ts";
import {
  moveChapter,
  repriceChapter,
  restoreChapter,
  withdrawChapter,
} from "../../../publishing/chapters/arrange.ts";
import {
  discardDraft,
  openChapter,
  saveDraft,
  setTextAside,
} from "../../../publishing/chapters/drafts.ts";
import {
  readPasted,
  storePicture,
} from "../../../publishing/chapters/pasting.ts";
import {
  cancelPublishing,
  publishChapter,
} from "../../../publishing/chapters/publish.ts";
import {
  listVersions,
  readVersion,
} from "../../../publishing/chapters/versions.ts";
import { change, read, WRITERS } from "../call.ts";
import {
  blocks,
  date,
  file,
  minuteOfDay,
  ofBook,
  ofChapter,
  whole,
  words,
} from "../fields.ts";

/** Less is read sooner than a process starts. */
const LONG_PASTE = 50_000;

const chapter = v.object(ofChapter);
const writing = {
  ...ofBook,
  // Readers' addresses tell a chapter's id from its number by this shape.
  chapterId: v.pipe(id, v.regex(/^c\w+$/)),
  title: words(2000),
  blocks,
};
const edit = {
  ...writing,
  version: id,
  madeOn: v.pipe(v.array(id), v.maxLength(1000)),
  revision: words(64),
  overrules: v.optional(v.boolean()),
};

export const chapterCalls = {
  chapter: read(WRITERS, chapter, openChapter),
  versions: read(WRITERS, chapter, listVersions),
  version: read(WRITERS, v.object({ ...ofChapter, id }), readVersion),
  saveDraft: change(WRITERS, v.object(edit), saveDraft),
  setTextAside: change(WRITERS, v.object(writing), setTextAside),
  discardDraft: change(WRITERS, chapter, discardDraft),
  publishChapter: change(
    WRITERS,
    v.object({
      ...edit,
      when: v.union([
        v.picklist(["now", "queue"]),
        v.object({ day: date, minute: minuteOfDay }),
      ]),
    }),
    publishChapter,
  ),
  cancelPublishing: change(WRITERS, chapter, cancelPublishing),
  moveChapter: change(
    WRITERS,
    v.object({ ...ofChapter, number: whole(1, 1_000_000) }),
    moveChapter,
  ),
  repriceChapter: change(
    WRITERS,
    v.object({ ...ofChapter, price: v.optional(whole(0, 1_000_000)) }),
    repriceChapter,
  ),
  withdrawChapter: change(WRITERS, chapter, withdrawChapter),
  restoreChapter: change(WRITERS, chapter, restoreChapter),
  storePicture: read(
    WRITERS,
    v.object({ ...ofBook, picture: file }),
    storePicture,
  ),
  paste: read(
    WRITERS,
    v.object({ ...ofBook, html: v.string() }),
    (services, _, { html }) =>
      html.length < LONG_PASTE
        ? readPasted(services, { html })
        : runApart(services, "readPasted", { html }),
  ),
};
