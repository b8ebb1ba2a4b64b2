import { useLingui } from "@lingui/react/macro";
import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import type { Book } from "../../../protocol/book.ts";
import { BLOCK_STYLE } from "../../../protocol/storefront.ts";
import type { HomeSection } from "../../data/catalogue/storefront.ts";
import { BookCard, BookGroup, BookRow } from "../../parts/BookCards.tsx";
import { categoryName } from "../../words/category-names.ts";
import { buttonClass } from "../../ui/Button.tsx";
import layout from "../../ui/layout.module.css";
import { Carousel } from "./Carousel.tsx";
import styles from "./Home.module.css";
import { NightList } from "./NightList.tsx";

function Credits({ book }: { book: Book }): ReactNode {
  return (
    <>
      <small>{book.author}</small>
      <small>{categoryName(book.category)}</small>
    </>
  );
}

function Books({
  section: { style, books },
  isDark,
}: {
  section: HomeSection;
  isDark: boolean;
}): ReactNode {
  switch (style) {
    case BLOCK_STYLE.twoRows:
      return (
        <BookGroup look="twoRows">
          {books.map((book) => (
            <BookRow key={book.id} book={book}>
              <Credits book={book} />
            </BookRow>
          ))}
        </BookGroup>
      );
    case BLOCK_STYLE.grid:
      return (
        <BookGroup look="grid">
          {books.map((book) => (
            <BookCard key={book.id} book={book}>
              <Credits book={book} />
            </BookCard>
          ))}
        </BookGroup>
      );
    case BLOCK_STYLE.scroller:
      return (
        <BookGroup look="scroller">
          {books.map((book) => (
            <BookCard key={book.id} book={book} />
          ))}
        </BookGroup>
      );
    default:
      if (isDark) return <NightList books={books} />;
      return (
        <BookGroup look="rows">
          {books.map((book) => (
            <BookRow key={book.id} book={book} />
          ))}
        </BookGroup>
      );
  }
}

interface HomeBlockProps {
  section: HomeSection;
  tab: number;
  isDark: boolean;
}

export function HomeBlock({ section, tab, isDark }: HomeBlockProps): ReactNode {
  const { t } = useLingui();
  const { key, style, books, more, title: given } = section;
  const titles: Record<string, string> = {
    featured: t`Featured`,
    new: t`New arrivals`,
    updated: t`New chapters`,
    popular: t`Most read`,
    finished: t`Finished, start to end`,
    long: t`For the long ride`,
    like: t`Because you read ${given}`,
  };
  const title = titles[key] ?? given;
  if (style === BLOCK_STYLE.featured)
    return <Carousel title={title} books={books} />;

  const whole = more
    ? { order: more.order, only: more.only, first: more.first }
    : { block: key };
  const hasMore =
    more || style === BLOCK_STYLE.scroller || style === BLOCK_STYLE.list;
  return (
    <section className={layout.tight}>
      <div className={`${layout.spread} ${styles.blockHead}`}>
        <h2 className={layout.heading}>{title}</h2>
        {hasMore && (
          <Link
            to="/ViewAll"
            search={{ title, gender: String(tab), ...whole }}
            className={buttonClass("quiet")}
          >{t`View more`}</Link>
        )}
      </div>
      <Books section={section} isDark={isDark} />
    </section>
  );
}
