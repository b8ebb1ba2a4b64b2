import { readFile, stat } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { OperatorError } from "../core/errors.ts";
import type { Services } from "../core/services.ts";
import { counted } from "../core/words.ts";
import { isZip } from "../manuscripts/archive.ts";
import { MAX_TEXT_BYTES } from "../manuscripts/limits.ts";
import { decodeText } from "../manuscripts/text/decode.ts";
import { changeCatalogue } from "../publishing/books/change-book.ts";
import {
  applyEdits,
  type Edits,
  type Field,
  FIELDS,
  readEdits,
} from "../publishing/books/edits.ts";
import { allListings, type Listing } from "../publishing/books/listing.ts";
import { checkStatus, setStatus } from "../publishing/books/status.ts";
import { type Cell, type CsvRow, fromCsv, toCsv } from "./csv.ts";
import {
  complain,
  say,
  sayJson,
  withoutStoring,
  withServices,
  writeOut,
} from "./terminal.ts";

const COLUMNS =
  "id title author category language tags free price finished status chapters synopsis cover".split(
    " ",
  );
/** In any other column an empty cell changes nothing. */
const MAY_BE_EMPTY: Field[] = ["tags", "synopsis"];
const PROBLEMS_SHOWN = 20;

interface RowChange {
  id: string;
  edits: Edits;
  status?: string;
}

function cellsOf(listing: Listing): Record<string, Cell> {
  return { ...listing, finished: listing.finished ? "yes" : "no", cover: "" };
}

export function exportCatalogue(
  path: string | undefined,
  { json }: { json?: boolean },
): Promise<void> {
  return withServices(async ({ db }) => {
    const listings = await allListings(db);
    const rows = listings
      .map(cellsOf)
      .map((cells) => COLUMNS.map((column) => cells[column] ?? ""));
    if (path || !json) await writeOut(path, toCsv([COLUMNS, ...rows]));
    if (json) sayJson(listings);
    else if (path) say(`Wrote ${counted(rows.length, "book")} to ${path}.`);
  });
}

async function readSheet(path: string): Promise<CsvRow[]> {
  try {
    if ((await stat(path)).size > MAX_TEXT_BYTES)
      throw new Error("It is larger than the limit of 64 MB.");
    const bytes = await readFile(path);
    if (isZip(bytes))
      throw new Error('It is a workbook. Save it as "CSV UTF-8".');
    const onGuess = (encoding: string) =>
      complain(
        `The sheet was read as ${encoding}, which is a guess. If letters look wrong, save it as "CSV UTF-8".`,
      );
    const { columns, rows } = fromCsv(decodeText(bytes, [], { onGuess }), "id");
    const unknown = columns.filter((name) => !COLUMNS.includes(name));
    if (unknown.length > 0)
      complain(`These columns are not read: ${unknown.join(", ")}.`);
    return rows;
  } catch (error) {
    throw new OperatorError("invalid", `${path}: ${(error as Error).message}`);
  }
}

/** A spreadsheet that saves in a narrow encoding turns other letters into question marks. */
function hasLostLetters(cell: string, stored: string): boolean {
  const marks = (text: string) => text.replace(/[^?\ufffd]/g, "").length;
  const blurred = (text: string) => text.replace(/(?:\P{ASCII}|\?)+/gu, "?");
  return marks(cell) > marks(stored) && blurred(cell) === blurred(stored);
}

async function readRow(
  services: Services,
  cells: CsvRow["cells"],
  listing: Listing,
  folder: string,
): Promise<RowChange> {
  const stored = cellsOf(listing);
  const typed: Partial<Record<Field, string>> = {};
  for (const field of FIELDS) {
    const cell = cells[field];
    const was = String(stored[field]).normalize("NFC").trim();
    if (cell === undefined || cell === was) continue;
    if (!cell && !MAY_BE_EMPTY.includes(field)) continue;
    if (hasLostLetters(cell, was))
      throw new OperatorError(
        "invalid",
        `${field} has lost letters ("${cell.slice(0, 40)}"). Save the sheet as "CSV UTF-8".`,
      );
    typed[field] =
      field === "cover" && cell !== "none" ? resolve(folder, cell) : cell;
  }
  const current: Record<string, unknown> = {
    ...listing,
    tags: JSON.stringify(listing.tags.split(", ").filter(Boolean)),
  };
  const edits = Object.entries(await readEdits(services, typed)).filter(
    ([field, value]) => value !== current[field],
  );
  const status = checkStatus(
    listing.status,
    cells.status?.toLowerCase() || listing.status,
  );
  return {
    id: listing.id,
    edits: Object.fromEntries(edits),
    ...(status !== listing.status && { status }),
  };
}

async function readChanges(
  services: Services,
  path: string,
): Promise<RowChange[]> {
  const listings = new Map(
    (await allListings(services.db)).map((listing) => [listing.id, listing]),
  );
  const seen = new Set<string>();
  const changes: RowChange[] = [];
  const problems: string[] = [];
  for (const { number, cells } of await readSheet(path)) {
    try {
      const listing = listings.get(cells.id?.toLowerCase() ?? "");
      if (!listing)
        throw new OperatorError(
          "not-found",
          `there is no book with the id "${cells.id ?? ""}".`,
        );
      if (seen.has(listing.id))
        throw new OperatorError(
          "invalid",
          `the book ${listing.id} has an earlier row too.`,
        );
      seen.add(listing.id);
      changes.push(await readRow(services, cells, listing, dirname(path)));
    } catch (error) {
      if (!(error instanceof OperatorError)) throw error;
      problems.push(`${path}, row ${number}: ${error.message}`);
    }
  }
  if (problems.length > 0) {
    throw new OperatorError(
      "invalid",
      `Nothing was changed: ${counted(problems.length, "row")} must be put right.`,
      { problems: problems.slice(0, PROBLEMS_SHOWN) },
    );
  }
  return changes.filter(
    ({ edits, status }) => status ?? Object.keys(edits).length > 0,
  );
}

/** Every row is applied, or none is. */
export function applyCatalogue(
  path: string,
  { dryRun, json }: { dryRun?: boolean; json?: boolean },
): Promise<void> {
  return withServices(async (services) => {
    const changes = await readChanges(
      dryRun ? withoutStoring(services) : services,
      path,
    );
    if (!dryRun)
      await changeCatalogue(services, async (catalogue) => {
        for (const { id, edits, status } of changes)
          await catalogue.changeBook(id, (change) => {
            applyEdits(change, edits);
            if (status) setStatus(change, status);
          });
      });
    const flat = changes.map(({ edits, ...rest }) => ({ ...rest, ...edits }));
    if (json) return sayJson(flat);
    for (const { id, ...fields } of flat) {
      const parts = Object.entries(fields).map(
        ([field, value]) => `${field} → ${String(value).slice(0, 60)}`,
      );
      say(`${id}: ${parts.join("; ")}`);
    }
    say(
      `${dryRun ? "Would change" : "Changed"} ${counted(changes.length, "book")}.`,
    );
  });
}
