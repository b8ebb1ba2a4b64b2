import { parseSchedule } from "../catalogue/schedule.ts";
import { allSavedHints } from "../catalogue/terms.ts";
import { OperatorError } from "../core/errors.ts";
import type { Services } from "../core/services.ts";
import { ManuscriptError } from "../manuscripts/manuscript.ts";
import { requireBookRow } from "../publishing/books/change-book.ts";
import { type Field, readEdits } from "../publishing/books/edits.ts";
import { type Read, readAsBefore } from "../publishing/import/read-again.ts";
import { attachRecordings } from "../publishing/recordings/attach.ts";
import {
  holdsRecordings,
  RECORDING_FILE,
} from "../publishing/recordings/folder.ts";
import { readRecordings } from "../publishing/recordings/read-recordings.ts";
import { importBook } from "./import-book.ts";
import { withAdvice } from "./manuscript-advice.ts";
import { manuscriptsIn } from "./manuscripts-in.ts";
import { openUpload } from "./open-upload.ts";
import { progressBar } from "./progress.ts";
import {
  complain,
  say,
  sayJson,
  withoutStoring,
  withServices,
} from "./terminal.ts";

export interface ImportOptions extends Partial<
  Record<Field, string | boolean>
> {
  book?: string;
  draft?: boolean;
  schedule?: string;
  removeMissing?: boolean;
  encoding?: string;
  heading?: string;
  dryRun?: boolean;
  json?: boolean;
}

function checkHeading(source: string): void {
  try {
    new RegExp(source, "u");
  } catch (error) {
    throw new OperatorError(
      "invalid",
      `--heading must be a regular expression such as "^Episode \\d+". ${(error as Error).message}`,
    );
  }
}

/** A folder of manuscripts stands for each of them, and any of those may be a folder of episodes. */
async function sourcesIn(named: string) {
  if (await holdsRecordings(named)) return [{ path: named, isRecorded: true }];
  const sources = [];
  for (const path of await manuscriptsIn(named))
    sources.push({
      path,
      isRecorded: path !== named && (await holdsRecordings(path)),
    });
  return sources;
}

async function readEpisodes(
  services: Services,
  path: string,
  { encoding, dryRun }: ImportOptions,
): Promise<Read> {
  const guessed = new Set<string>();
  const manuscript = await readRecordings(services, path, {
    encoding: encoding || undefined,
    dryRun,
    onGuess: (name) => guessed.add(name),
    onProgress: (done, total, name) => progressBar(total).show(done, name),
  });
  return { manuscript, guessed: [...guessed] };
}

/** A refused file does not stop the rest, but makes the exit code 1. */
export async function importBooks(
  named: string[],
  options: ImportOptions,
): Promise<void> {
  const { book: bookId, draft, removeMissing, dryRun, json } = options;
  if (options.heading) checkHeading(options.heading);
  const schedule = options.schedule
    ? parseSchedule(options.schedule)
    : undefined;
  const sources: Awaited<ReturnType<typeof sourcesIn>> = [];
  for (const path of named) sources.push(...(await sourcesIn(path)));
  if (sources.length > 1 && (bookId ?? options.title))
    throw new OperatorError(
      "invalid",
      "--book and --title name one book, so import one manuscript with them.",
    );

  await withServices(async (services) => {
    const target = bookId
      ? await requireBookRow(services.db, bookId)
      : undefined;
    const edits = await readEdits(
      dryRun ? withoutStoring(services) : services,
      options,
    );
    const terms = { ...edits, bookId, draft, schedule, removeMissing };
    const savedHints = await allSavedHints(services.db);
    const progress = progressBar(sources.length);
    const reports = [];
    for (const [done, { path, isRecorded }] of sources.entries()) {
      progress.show(done);
      try {
        if (!isRecorded && RECORDING_FILE.test(path))
          throw new ManuscriptError(
            "refused",
            "A recording is imported with its folder. Put it in a folder with the other episodes, and import that.",
          );
        const read = async () =>
          isRecorded
            ? readEpisodes(services, path, options)
            : readAsBefore(
                services.db,
                savedHints,
                await openUpload(path),
                options,
                terms,
              );
        if (isRecorded && target?.kind === "novel") {
          const recorded = await attachRecordings(
            services,
            target.id,
            path,
            async () => (await read()).manuscript,
          );
          progress.clear();
          if (json)
            reports.push({
              id: target.id,
              kind: target.kind,
              recorded: recorded.map(({ number }) => number),
            });
          else
            say(
              [
                `${dryRun ? "Would add" : "Added"} recordings to these chapters of "${target.title}":`,
                ...recorded.map(
                  ({ file, number, title }) => `  ${number}. ${title}: ${file}`,
                ),
              ].join("\n"),
            );
          continue;
        }
        const { report, lines } = await importBook(
          services,
          await read(),
          terms,
          dryRun,
        );
        progress.clear();
        if (json) reports.push(report);
        else for (const line of lines) say(line);
      } catch (error) {
        progress.clear();
        complain(
          `${path}: ${error instanceof ManuscriptError ? withAdvice(error) : `It could not be imported. ${String(error)}`}`,
        );
        process.exitCode = 1;
      }
    }
    if (json) sayJson(reports);
  });
}
