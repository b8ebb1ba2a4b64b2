import { type Opening, OPENING_ELEMENT_ID } from "../../../protocol/book.ts";
import { escapeHtml, firstPageMarkup } from "../../../protocol/markup.ts";

export function shellWithPreview(
  shell: string,
  title: string,
  tags: string,
): string {
  return shell.replace(
    /<title>.*?<\/title>/,
    () => `<title>${escapeHtml(title)}</title>${tags}`,
  );
}

/** The shell with a free chapter already on its page. It is the same for every visitor. */
export function shellWithOpening(
  shell: string,
  opening: Opening,
  storeName: string,
): string {
  // "<" is escaped so that no text can close the script element.
  const json = JSON.stringify(opening).replaceAll("<", "\\u003c");
  const data = `<script type="application/json" id="${OPENING_ELEMENT_ID}">${json}</script>`;
  // Functions, since a replacement string would give "$&" in a book a meaning.
  return shell
    .replace("<body>", '<body data-reading="">')
    .replace(
      /<title>.*?<\/title>/,
      () =>
        `<title>${escapeHtml(opening.chapter.title)} · ${escapeHtml(storeName)}</title>`,
    )
    .replace("<!--opening-->", () => data)
    .replace("<!--first-page-->", () => firstPageMarkup(opening.chapter));
}
