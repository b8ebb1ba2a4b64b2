import { startCurl } from "./curl.ts";
import {
  forwardSide,
  prefersStillness,
  type Flow,
  type Stage,
} from "./flow.ts";
import {
  copyPage,
  pageCount,
  pageOf,
  pagesFilled,
  pageSpan,
  pageStart,
  type Page,
} from "./pages.ts";
import { isOrigin } from "./sheet.ts";
import { startSlide, type TurnEffect } from "./slide.ts";
import { DIRECTIONS } from "./strip.ts";
import type { Direction } from "./types.ts";

const GIVE_AT_THE_END = 0.25;
/** Until this much of the next page is laid out, further text could still pull a line off a page. */
const SETTLING_SHARE = 0.25;
/** A sheet that no effect can show waits this far off, where the browser does not paint it at each turn. */
const PARKED_PAGES = 20;

export function createPagedFlow(stage: Stage): Flow {
  const { frame, track, strip } = stage;
  const forward = () => forwardSide(frame);
  let index = 0;
  let effect: TurnEffect | undefined;
  /** The way that a finger is pulling `effect`. */
  let pulled: Direction | undefined;

  const current = (): Page => ({ sheet: strip.sheet, index });

  function completePage(page: number) {
    const { sheet } = strip;
    while (!sheet.isWhole && pagesFilled(sheet) < page + 1 + SETTLING_SHARE)
      sheet.extend();
  }

  function arrange() {
    const { sheet } = strip;
    const put = (page: number, element: HTMLElement) =>
      (element.style.transform = `translateX(${page * forward() * 100}%)`);
    put(-index, sheet.element);
    for (const way of DIRECTIONS) {
      const other = strip.beside(way);
      if (!other?.shown || !other.element.isConnected) continue;
      const isAtEdge = index === (way > 0 ? pageCount(sheet) - 1 : 0);
      const gap = effect && isAtEdge ? 0 : PARKED_PAGES;
      put(way > 0 ? 1 + gap : -pageCount(other) - gap, other.element);
    }
  }

  function pageBeside(way: Direction): Page | undefined {
    completePage(index + way);
    if (index + way >= 0 && index + way < pageCount(strip.sheet))
      return { sheet: strip.sheet, index: index + way };
    while (strip.prepare(way));
    const sheet = strip.ready(way);
    return sheet && { sheet, index: way > 0 ? 0 : pageCount(sheet) - 1 };
  }

  /** A page of this sheet, or its end, whose first character is not known yet. */
  function unmeasuredPage(): number | undefined {
    const { sheet } = strip;
    for (let page = 1; page <= pageCount(sheet); page++)
      if (!sheet.pageStarts[page]) return page;
  }

  /** Spares later turns a search of the text. */
  function measureAhead(): boolean {
    const page = unmeasuredPage();
    if (page) pageStart(strip.sheet, page);
    return Boolean(page);
  }

  function stopEffect() {
    effect?.remove();
    effect = pulled = undefined;
  }

  function startEffect(way: Direction, target: Page | undefined) {
    stopEffect();
    const { mode } = stage.layout;
    if (mode === "none" || prefersStillness()) return;
    const give = target ? 1 : GIVE_AT_THE_END;
    effect =
      mode === "real" && target
        ? startCurl(stage, current(), target, way)
        : startSlide(track, frame.clientWidth, way * forward(), give);
  }

  function finishEffect(turned: boolean) {
    const finishing = effect;
    pulled = undefined;
    if (finishing)
      finishing.finish(turned).onfinish = () => {
        if (effect === finishing) stopEffect();
      };
  }

  const release = () => pulled && finishEffect(false);

  return {
    reveal(spot) {
      stopEffect();
      strip.seek(spot);
      const { sheet } = strip;
      const locate = () => {
        if (spot === "end") return pageCount(sheet) - 1;
        return isOrigin(spot) ? 0 : pageOf(sheet, spot);
      };
      completePage(locate());
      index = locate();
      arrange();
    },
    turn(way) {
      const target = pageBeside(way);
      if (!target) {
        release();
        return false;
      }
      if (pulled !== way) startEffect(way, target);
      if (target.sheet !== strip.sheet) {
        strip.step(way);
        strip.prune();
      }
      index = target.index;
      arrange();
      finishEffect(true);
      return true;
    },
    anchor() {
      const start = pageStart(strip.sheet, index);
      // The origin means the title's page, even when the first block did not fit on it.
      return index && isOrigin(start) ? { block: 0, offset: 1 } : start;
    },
    visibleSpan: () => pageSpan(current()),
    pageMarkup: () => copyPage(current()).innerHTML,
    steady(change) {
      const sides = () => DIRECTIONS.map((way) => strip.beside(way));
      const before = sides();
      change();
      const replaced = sides().some((sheet, at) => sheet !== before[at]);
      if (pulled && replaced) stopEffect();
      strip.prune();
      arrange();
    },
    prepare() {
      if (pulled) return false;
      const changed = strip.prepare(1) ?? strip.prepare(-1);
      if (changed) {
        pageCount(changed);
        arrange();
        return true;
      }
      for (const way of DIRECTIONS) {
        const page = pageBeside(way);
        if (page) pageSpan(page);
      }
      return measureAhead();
    },
    isPrepared: () =>
      DIRECTIONS.every((way) => strip.ready(way)) && !unmeasuredPage(),
    // Find-in-page and screen readers scroll even a box with hidden overflow.
    onScroll() {
      const pages = Math.round(Math.abs(frame.scrollLeft) / frame.clientWidth);
      frame.scrollTo(0, 0);
      if (!pages) return;
      completePage(index + pages);
      index = Math.min(index + pages, pageCount(strip.sheet) - 1);
      arrange();
      stage.onMoved();
    },
    follow(drag) {
      const way = drag.distance * forward() < 0 ? 1 : -1;
      if (pulled !== way) {
        startEffect(way, pageBeside(way));
        arrange();
        pulled = way;
      }
      effect?.follow(drag);
    },
    release,
    stop() {
      stopEffect();
      for (const view of strip.views)
        for (const sheet of view.sheets) sheet.element.style.transform = "";
    },
  };
}
