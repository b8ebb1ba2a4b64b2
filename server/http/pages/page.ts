import type { Book } from "../../../protocol/book.ts";
import type { PageParts } from "../../../protocol/page-parts.ts";
import type { Services } from "../../core/services.ts";
import type { Html } from "./html.ts";

/** One address, as everyone is sent it. */
export interface Page {
  title: string;
  language: string;
  description: string;
  /** Its one true address. A page that has none is not indexed. */
  canonical?: string;
  cover?: Book["cover"];
  /** In schema.org's terms. */
  facts?: object;
  feed?: string;
  /** Shown until the app has as much to show. */
  screen?: Html;
  /** A free chapter, for the pager. */
  opening?: { page: Html; data: Html };
  withoutScripts?: Html;
}

export interface Site {
  services: Services;
  parts: PageParts;
}

/** The app's own words and class names, for a page in this language. */
export function lookOf({ parts: { classes, words } }: Site, wanted: string) {
  const language = wanted in words ? wanted : "en";
  const say = (english: string) => words[language]?.[english] ?? english;
  return {
    language,
    say,
    genre: (category: string) =>
      say(
        category
          .replace(/^./, (first) => first.toUpperCase())
          .replace("-", " "),
      ),
    style: (sheet: keyof typeof classes, name: string) =>
      classes[sheet]?.[name] ?? "",
  };
}

export type Look = ReturnType<typeof lookOf>;
