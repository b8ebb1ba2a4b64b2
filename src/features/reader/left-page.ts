import { stillPageMarkup } from "../../../protocol/markup.ts";
import { writePreference } from "../../data/preferences.ts";
import { fontsOfPage, holdFontBytes } from "./left-fonts.ts";
import { readParams } from "./read-params.ts";
import { pager, shownChapter } from "./stage.ts";

const KEY = "leftPage";

function leavePage(): void {
  const [chapter, text] = [shownChapter(), pager.pageMarkup()];
  // A stored picture's address ends with the page that made it.
  if (!chapter || !text || text.includes("<img")) return writePreference(KEY);
  writePreference(KEY, {
    setting: [location.pathname, innerWidth].join(),
    mode: readParams.get().pageType,
    style: document.getElementById("page")?.style.cssText,
    fonts: fontsOfPage(text),
    markup: stillPageMarkup(chapter, text),
  });
}

/**
 * While the app is out of sight, a copy of the page on screen waits in localStorage. The next
 * launch shows it from index.html, before the database has opened, and deletes it.
 */
export function keepLeftPage(): () => void {
  const update = () => (document.hidden ? leavePage() : writePreference(KEY));
  document.addEventListener("visibilitychange", update);
  holdFontBytes();
  document.fonts.addEventListener("loadingdone", holdFontBytes);
  return () => {
    document.fonts.removeEventListener("loadingdone", holdFontBytes);
    document.removeEventListener("visibilitychange", update);
  };
}
