/** What the server borrows from the client's build, so that its pages look and read as the app's screens do. */

export const PAGE_PARTS_FILE = "page-parts.json";

export const PAGE_STYLES = {
  layout: "src/ui/layout.module.css",
  button: "src/ui/Button.module.css",
  chips: "src/ui/chips.module.css",
  screen: "src/parts/Screen.module.css",
  cover: "src/parts/Cover.module.css",
  cards: "src/parts/BookCards.module.css",
  chapter: "src/parts/ChapterRow.module.css",
  tabBar: "src/app/TabBar.module.css",
  home: "src/features/home/Home.module.css",
  carousel: "src/features/home/Carousel.module.css",
  book: "src/features/book/BookPage.module.css",
};

export interface PageParts {
  css: string;
  classes: Partial<Record<keyof typeof PAGE_STYLES, Record<string, string>>>;
  /** By language, and then by the English. */
  words: Record<string, Record<string, string>>;
  /** Every screen's address, with `$name` for a part that varies. */
  routes: string[];
}
