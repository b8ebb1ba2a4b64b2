import { useLingui } from "@lingui/react/macro";
import { useParams } from "@tanstack/react-router";
import { useLiveQuery } from "dexie-react-hooks";
import { ArrowDownToLine, CalendarClock } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Book, Contents } from "../../../protocol/book.ts";
import { downloadProgress } from "../../data/downloads/view.ts";
import { resumption } from "../../data/library/lists.ts";
import { setAutoUnlock } from "../../data/wallet/unlock.ts";
import { useAgeGate } from "../../parts/use-age-gate.tsx";
import { Note } from "../../ui/Message.tsx";
import { coinCount } from "../../words/amounts.ts";
import { attempt } from "../../platform/attempt.ts";
import { BookLink } from "../../parts/BookCards.tsx";
import { db, device } from "../../platform/device.ts";
import { DownloadStatus } from "../../parts/DownloadStatus.tsx";
import { continueFrom } from "../../words/book-parts.ts";
import { OfferNotes } from "../../parts/paywall/OfferNotes.tsx";
import { RelatedBooks } from "../../parts/RelatedBooks.tsx";
import { Screen } from "../../parts/Screen.tsx";
import { ShareButton } from "../../parts/ShareButton.tsx";
import { ShelfButton } from "../../parts/ShelfButton.tsx";
import { useBook, useLibraryItem } from "../../parts/use-book.ts";
import { Waiting } from "../../parts/Waiting.tsx";
import { Button, buttonClass } from "../../ui/Button.tsx";
import { lazy } from "../../ui/lazy.tsx";
import layout from "../../ui/layout.module.css";
import { Switch } from "../../ui/Switch.tsx";
import { nextChapterTime } from "../../words/serial.ts";
import { BookHeader } from "./BookHeader.tsx";
import styles from "./BookPage.module.css";
import { ChapterPreview } from "./ChapterPreview.tsx";
import { HotComments } from "./HotComments.tsx";
import { Recordings } from "./Recordings.tsx";
import { Reviews } from "./Reviews.tsx";
import { Synopsis } from "./Synopsis.tsx";
import { Tags } from "./Tags.tsx";

const DownloadSheet = lazy(() => import("../../parts/DownloadSheet.tsx"));
const EpisodeDownloadSheet = lazy(
  () => import("../../parts/episodes/EpisodeDownloadSheet.tsx"),
);

function BookActions({
  book,
  contents,
}: {
  book: Book;
  contents?: Contents;
}): ReactNode {
  const { t } = useLingui();
  const item = useLibraryItem(book.id);
  const progress = useLiveQuery(() => downloadProgress(db, book.id), [book.id]);
  const [isDownloading, setIsDownloading] = useState(false);
  const { number, target = 1 } = (item && resumption({ ...item, book })) ?? {};
  const isNovel = book.kind === "novel";
  const starts = {
    novel: t`Start reading`,
    drama: t`Start watching`,
    audio: t`Start listening`,
  };
  const price = coinCount(item?.autoUnlockPrice ?? 0);
  return (
    <div className={layout.stack}>
      <BookLink book={book} chapter={target} className={buttonClass("primary")}>
        {number ? continueFrom(book.kind, number) : starts[book.kind]}
      </BookLink>
      <div className={layout.buttons}>
        <ShelfButton bookId={book.id} />
        <Button
          icon={ArrowDownToLine}
          disabled={!contents}
          onClick={() => setIsDownloading(true)}
        >{t`Download`}</Button>
      </div>
      {book.offers && <OfferNotes bookId={book.id} />}
      {progress && !isDownloading && (
        <DownloadStatus bookId={book.id} progress={progress} />
      )}
      {!!item?.autoUnlockPrice && (
        <Switch
          label={
            isNovel
              ? t`Auto-unlock as I read this book`
              : t`Auto-unlock the next ones`
          }
          hint={
            isNovel
              ? t`Up to ${price} a chapter, when you turn to it.`
              : t`Up to ${price} each, when you come to them.`
          }
          checked
          onChange={() => attempt(setAutoUnlock(device, book.id, 0))}
        />
      )}
      {isDownloading && contents && !isNovel && (
        <EpisodeDownloadSheet
          book={book}
          contents={contents}
          onClose={() => setIsDownloading(false)}
        />
      )}
      {isDownloading && contents && isNovel && (
        <DownloadSheet
          contents={contents}
          from={number}
          onClose={() => setIsDownloading(false)}
        />
      )}
    </div>
  );
}

function BookDetails({ bookId }: { bookId: string }): ReactNode {
  const { t } = useLingui();
  const { book, contents, refresh } = useBook(bookId);
  const gate = useAgeGate(book);
  if (gate) return gate;
  const warnings = book?.warnings?.join(", ");
  const next = book && nextChapterTime(book);
  return (
    <Screen
      title={book?.title ?? t`Book`}
      untitled={!!book}
      wide={!!book}
      isWaiting={!contents}
      actions={
        book && <ShareButton title={book.title} path={`/bookInfo/${bookId}`} />
      }
    >
      <div className={styles.columns}>
        {book && (
          <div className={styles.front}>
            <BookHeader book={book} contents={contents} />
            <BookActions book={book} contents={contents} />
          </div>
        )}
        <div className={styles.inside}>
          {book?.synopsis && <Synopsis book={book} />}
          {warnings && (
            <p className={layout.hint}>{t`Content warnings: ${warnings}`}</p>
          )}
          {book && <Tags book={book} />}
          {next && <Note icon={CalendarClock}>{next}</Note>}
          {!contents && <Waiting refresh={refresh} />}
          {contents && book?.kind === "novel" && (
            <ChapterPreview contents={contents} />
          )}
          {contents && book && <Recordings book={book} contents={contents} />}
          {book && <Reviews book={book} />}
          {book && <HotComments bookId={bookId} />}
          {book && <RelatedBooks bookId={bookId} title={t`More like this`} />}
        </div>
      </div>
    </Screen>
  );
}

export default function BookPage(): ReactNode {
  const { bookId } = useParams({ from: "/bookInfo/$bookId" });
  return <BookDetails key={bookId} bookId={bookId} />;
}
