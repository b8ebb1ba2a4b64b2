import { stillPageMarkup } from "../../../protocol/markup.ts";
import { writePreference, readPreference } from "../../data/preferences.ts";
import { fontsOfPage, holdFontBytes } from "./left-fonts.ts";
import { readParams } from "./read-params.ts";
import { pager, shownChapter } from "./stage.ts";
import { wayBack } from "./text-place.ts";

const KEY = "leftPage";

function leavePage(): void {
  const [chapter, text] = [shownChapter(), pager.pageMarkup()];
  // A stored picture's address ends with the page that made it.
  if (!chapter || !text || text.includes("<img") || wayBack.get())
    return writePreference(KEY);
  writePreference(KEY, {
    setting: [readPreference("launchPath"), innerWidth].join(),
    mode: readParams.get().pageType,
    style: document.getElementById("page")?.style.cssText,
    fonts: fontsOfPage(text),
    markup: stillPageMarkup(chapter, text),
  });
}

/**
 * While the reader is away, a copy of the place's page waits in localStorage. The next
 * launch shows it from index.html, before the database has opened, and deletes it.
 */
export function keepLeftPage(): () => void {
  const update = () => (document.hidden ? leavePage() : writePreference(KEY));
  document.addEventListener("visibilitychange", update);
  update();
  holdFontBytes();
  document.fonts.addEventListener("loadingdone", holdFontBytes);
  return () => {
    leavePage();
    document.fonts.removeEventListener("loadingdone", holdFontBytes);
    document.removeEventListener("visibilitychange", update);
  };
}
