import { findAll, textContent } from "domutils";
import { resolveLink } from "../markup/dom.ts";
import type { Page } from "../markup/notes.ts";
import { cascade, type StyleOf } from "../markup/styles.ts";
import type { Files } from "../upload.ts";
import type { PackageFile } from "./package-file.ts";

const IMPORT = /@import\s+(?:url\()?["']?([^"');\s]+)/g;

/** Each page has its own sheets: a class that hides text in one may show it in another. */
export function stylesByPage(
  archive: Files,
  book: PackageFile,
  pages: Page[],
): (path: string) => StyleOf {
  const read = (path: string) => new TextDecoder().decode(archive.read(path));
  const withImports = (css: string, from: string) =>
    [...css.matchAll(IMPORT)]
      .map(([, link]) => read(resolveLink(from, link!)))
      .join("\n") + css;
  const files = new Map(
    book.manifest
      .filter(({ mediaType }) => mediaType === "text/css")
      .map(({ path }) => [path, withImports(read(path), path)]),
  );
  const cascades = new Map<string, StyleOf>();
  const byPage = new Map<string, StyleOf>();
  for (const { path, body } of pages) {
    const sheets = findAll(
      ({ name, attribs }) =>
        (name === "style" ||
          (name === "link" && /^stylesheet$/i.test(attribs.rel ?? ""))) &&
        !/^(print|speech|amzn-mobi)/.test(attribs.media ?? ""),
      body.children,
    ).map((sheet) => {
      if (sheet.name === "style") return withImports(textContent(sheet), path);
      const link = resolveLink(path, sheet.attribs.href ?? "");
      return files.get(link) ?? read(link);
    });
    const css = (sheets.length ? sheets : [...files.values()]).join("\n");
    if (!cascades.has(css)) cascades.set(css, cascade(css));
    byPage.set(path, cascades.get(css)!);
  }
  return (path) => byPage.get(path)!;
}
