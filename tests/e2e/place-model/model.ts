/** Where a reader's place should be, worked out from the design and from the words on screen alone. */

export interface Page {
  chapter: number;
  /** Empty at a paywall. */
  words: string;
}

const PAGES_TO_MOVE = 3;

const isSame = (a: Page, b: Page) =>
  a.chapter === b.chapter && a.words === b.words;

export class PlaceModel {
  screen: Page;
  place: Page;
  /** The last place where the reader had read, and then left. */
  lastLeft?: Page;
  /** The note of each bookmarked page, by its words. */
  bookmarks = new Map<string, string>();
  settings: Record<string, string> = {};
  private hasRead = false;
  private goneOn = 0;

  constructor(first: Page) {
    this.screen = this.place = first;
  }

  get isLooking(): boolean {
    return !isSame(this.screen, this.place);
  }

  looked(page: Page): void {
    this.screen = page;
    this.goneOn = 0;
  }

  moved(page: Page): void {
    this.looked(page);
    if (!page.words || !this.isLooking) return;
    this.leaveFor(page);
    this.hasRead = false;
  }

  turned(page: Page, way: 1 | -1): void {
    const [from, wasLooking] = [this.screen, this.isLooking];
    if (!from.words) return this.looked(page);
    this.screen = page;
    this.goneOn = Math.max(0, this.goneOn + way);
    const hasFinished = page.chapter > from.chapter;
    if (
      wasLooking &&
      !hasFinished &&
      (this.goneOn < PAGES_TO_MOVE || !this.isLooking)
    )
      return;
    const reached = page.words ? page : from;
    if (wasLooking) this.leaveFor(reached);
    this.place = reached;
    this.hasRead = true;
  }

  /** Another tab has read on. A look that is under way keeps its count of pages. */
  readElsewhere(page: Page): void {
    if (!this.isLooking) this.goneOn = 0;
    this.place = page;
    this.hasRead = true;
  }

  private leaveFor(page: Page): void {
    if (this.hasRead) this.lastLeft = this.place;
    this.place = page;
  }
}
