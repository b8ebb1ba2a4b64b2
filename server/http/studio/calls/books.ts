import * as v from "valibot";
import { id } from "../../../../protocol/fields.ts";
import { runApart } from "../../../core/jobs/apart.ts";
import { makeAdLink } from "../../../publishing/ad-link.ts";
import { changeBook } from "../../../publishing/books/change-book.ts";
import { deleteBook } from "../../../publishing/books/delete-book.ts";
import {
  bookCards,
  openBook,
  pageOfBooks,
} from "../../../publishing/books/desk.ts";
import { applyEdits, readEdits } from "../../../publishing/books/edits.ts";
import {
  scheduleBook,
  sharePreview,
} from "../../../publishing/books/manage.ts";
import {
  createBook,
  editDetails,
  putOnOrOffSale,
} from "../../../publishing/books/staff-edits.ts";
import {
  reinstateBook,
  takeDownBook,
} from "../../../publishing/books/takedown.ts";
import {
  discardUpload,
  importUpload,
  listUploads,
  readUpload,
  showUpload,
  startUpload,
  uploadLines,
} from "../../../publishing/uploads/uploads.ts";
import { change, custom, EDITORS, OWNER, read, WRITERS } from "../call.ts";
import {
  date,
  file,
  minuteOfDay,
  nothing,
  ofBook,
  page,
  required,
  typedEdits,
  whole,
  words,
} from "../fields.ts";

const BULK_LIMIT = 100;

const status = v.picklist(["published", "unpublished"]);
const index = whole(0, 1_000_000);
const ofUpload = { uploadId: id };

const schedule = v.object({
  chapters: whole(1, 999),
  minute: minuteOfDay,
  weekday: v.optional(
    v.pipe(v.array(whole(0, 6)), v.nonEmpty("needs a day."), v.maxLength(7)),
  ),
  from: v.optional(date),
});

export const bookCalls = {
  books: read(
    WRITERS,
    v.object({ ...page, query: v.optional(words(100)) }),
    pageOfBooks,
  ),
  bookCards: read(
    WRITERS,
    v.object({ ids: v.pipe(v.array(id), v.maxLength(1000)) }),
    bookCards,
  ),
  book: read(WRITERS, v.object(ofBook), openBook),
  createBook: change(
    WRITERS,
    v.object({
      title: required(300),
      author: required(300),
      language: required(35),
    }),
    createBook,
  ),
  editBook: change(
    WRITERS,
    v.object({ ...ofBook, edits: typedEdits, was: v.optional(typedEdits) }),
    editDetails,
  ),
  editBooks: change(
    EDITORS,
    v.object({
      ids: v.pipe(
        v.array(id),
        v.maxLength(BULK_LIMIT, `must be at most ${BULK_LIMIT} books.`),
      ),
      edits: typedEdits,
      status: v.optional(status),
    }),
    async (services, staff, { ids, edits, status }) => {
      for (const bookId of ids) {
        await editDetails(services, staff, { bookId, edits });
        if (status) await putOnOrOffSale(services, staff, { bookId, status });
      }
    },
  ),
  setCover: custom(
    WRITERS,
    v.object({ ...ofBook, picture: v.nullable(file) }),
    async (outer, _, { bookId, picture }, audited) => {
      const edits = await readEdits(outer, { cover: picture });
      await audited((services) =>
        changeBook(services, bookId, (book) => applyEdits(book, edits)),
      );
    },
  ),
  setStatus: change(WRITERS, v.object({ ...ofBook, status }), putOnOrOffSale),
  scheduleBook: change(
    WRITERS,
    v.object({
      ...ofBook,
      schedule: v.optional(v.union([v.literal("off"), schedule])),
      releaseNow: v.optional(whole(1, 999)),
    }),
    scheduleBook,
  ),
  sharePreview: change(
    WRITERS,
    v.object({ ...ofBook, end: v.optional(v.boolean()) }),
    sharePreview,
  ),
  adLink: read(
    WRITERS,
    v.object({
      ...ofBook,
      chapter: index,
      source: words(100),
      campaign: words(100),
    }),
    makeAdLink,
  ),
  exportBook: read(
    WRITERS,
    v.object({ ...ofBook, format: v.picklist(["epub", "markdown"]) }),
    async (services, actor, input) => {
      const { bytes } = await runApart(services, "exportBook", {
        actor,
        input,
      });
      return Buffer.from(bytes).toString("base64");
    },
  ),
  exportSheet: read(EDITORS, nothing, (services, actor) =>
    runApart(services, "exportSheet", { actor }),
  ),
  deleteBook: custom(
    EDITORS,
    v.object(ofBook),
    (services, staff, { bookId }, audited) =>
      deleteBook(services, staff, { bookId }, audited).then(() => {}),
  ),
  takeDownBook: change(
    OWNER,
    v.object({ ...ofBook, reason: required(1000), repay: v.boolean() }),
    takeDownBook,
  ),
  reinstateBook: change(OWNER, v.object(ofBook), reinstateBook),

  uploads: read(WRITERS, nothing, listUploads),
  upload: read(WRITERS, v.object(ofUpload), showUpload),
  uploadLines: read(
    WRITERS,
    v.object({ ...ofUpload, chapter: index }),
    uploadLines,
  ),
  startUpload: change(
    WRITERS,
    v.object({ name: required(300), bookId: v.optional(id) }),
    startUpload,
  ),
  readUpload: change(
    WRITERS,
    v.object({
      ...ofUpload,
      heading: v.optional(words(300)),
      encoding: v.optional(words(40)),
    }),
    readUpload,
  ),
  importUpload: change(
    WRITERS,
    v.object({
      ...ofUpload,
      cuts: v.array(
        v.object({ title: required(2000), chapter: index, block: index }),
      ),
      edits: typedEdits,
      draft: v.boolean(),
      removeMissing: v.optional(index),
    }),
    importUpload,
  ),
  discardUpload: change(WRITERS, v.object(ofUpload), discardUpload),
};
