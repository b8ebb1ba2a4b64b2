import { readFile, stat } from "node:fs/promises";
import * as v from "valibot";
import { findBooks } from "../catalogue/books.ts";
import {
  type Layout,
  layoutFile,
  readLayout,
  saveLayout,
  tabsOf,
} from "../catalogue/storefront/layout.ts";
import type { Db } from "../core/db/schema.ts";
import { OperatorError } from "../core/errors.ts";
import { counted } from "../core/words.ts";
import { say, sayJson, withServices } from "./terminal.ts";

const FILE_LIMIT_BYTES = 1024 * 1024;

async function readJson(path: string): Promise<unknown> {
  try {
    if ((await stat(path)).size > FILE_LIMIT_BYTES)
      throw new Error("it is larger than 1 MB");
    // Windows editors begin a file with a byte order mark.
    return JSON.parse((await readFile(path, "utf8")).replace(/^\ufeff/, ""));
  } catch (error) {
    throw new OperatorError(
      "invalid",
      `${path} cannot be read as JSON: ${(error as Error).message}`,
    );
  }
}

async function readLayoutFile(db: Db, path: string): Promise<Layout> {
  const parsed = v.safeParse(layoutFile, await readJson(path), {
    abortEarly: true,
  });
  if (!parsed.success)
    throw new OperatorError(
      "invalid",
      `${path}: ${v.getDotPath(parsed.issues[0]) ?? "the file"}: ${parsed.issues[0].expected === "never" ? "there is no such key" : parsed.issues[0].message}`,
    );

  const layout = parsed.output;
  const lastTab = tabsOf(layout).length - 1;
  const astray = layout.blocks.find(({ tab }) => tab > lastTab);
  if (astray)
    throw new OperatorError(
      "not-found",
      `${path}: there is no tab ${astray.tab}. They run from 0 to ${lastTab}.`,
    );
  const named = [
    ...layout.blocks.flatMap(({ books }) => books),
    ...(layout.activity?.book ? [layout.activity.book] : []),
  ];
  const known = new Set((await findBooks(db, named)).map(({ id }) => id));
  const unknown = named.find((id) => !known.has(id));
  if (unknown)
    throw new OperatorError(
      "not-found",
      `${path}: there is no book "${unknown}" in this store.`,
    );
  return layout;
}

export function arrangeHome(
  path: string | undefined,
  { json }: { json?: boolean },
): Promise<void> {
  return withServices(async ({ db }) => {
    if (path) await saveLayout(db, await readLayoutFile(db, path));
    const layout = await readLayout(db);
    if (json || !path) sayJson(layout);
    else say(`Home now has ${counted(layout.blocks.length, "pinned block")}.`);
  });
}
