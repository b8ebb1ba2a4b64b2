import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { type LibraryBook, resumeNumber } from "../../data/library/view.ts";
import { BookLink } from "../../parts/BookCards.tsx";
import styles from "./ContinueReading.module.css";
import { Cover } from "../../parts/Cover.tsx";
import { continueFrom } from "../../words/book-parts.ts";

export function ContinueReading({ item }: { item: LibraryBook }): ReactNode {
  const number = resumeNumber(item) ?? 1;
  return (
    <BookLink book={item.book} chapter={number} className={styles.card}>
      <Cover book={item.book} />
      <span>
        <b>{item.book.title}</b>
        <small>{continueFrom(item.book.kind, number)}</small>
      </span>
      <ChevronRight size={20} />
    </BookLink>
  );
}
