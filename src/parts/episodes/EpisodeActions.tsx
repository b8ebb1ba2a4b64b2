import { useLingui } from "@lingui/react/macro";
import {
  ArrowDownToLine,
  Bookmark,
  BookmarkCheck,
  LayoutGrid,
  MessageCircle,
} from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Episode } from "../../data/episodes/view.ts";
import { setOnShelf } from "../../data/library/commands.ts";
import { IconButton } from "../../ui/Button.tsx";
import { lazy } from "../../ui/lazy.ts";
import { Sheet } from "../../ui/Sheet.tsx";
import { attempt } from "../../platform/attempt.ts";
import { device } from "../../platform/device.ts";
import { ShareButton } from "../ShareButton.tsx";
import { useLibraryItem } from "../use-book.ts";
import { EpisodeGrid } from "./EpisodeGrid.tsx";

const CommentSheet = lazy(() => import("../comments/CommentSheet.tsx"));
const EpisodeDownloadSheet = lazy(() => import("./EpisodeDownloadSheet.tsx"));

interface EpisodeActionsProps {
  episode: Episode;
  goTo: (number: number) => void;
}

export function EpisodeActions({
  episode: { book, contents, entry },
  goTo,
}: EpisodeActionsProps): ReactNode {
  const { t } = useLingui();
  const [sheet, setSheet] = useState<"episodes" | "download">();
  // The next episode may start while a comment on this one is being written.
  const [discussedId, setDiscussedId] = useState<string>();
  const isShelved = useLibraryItem(book.id)?.shelvedAt !== undefined;
  const close = () => setSheet(undefined);
  const listTitle = book.kind === "drama" ? t`Episodes` : t`Chapters`;
  const route = entry.recording?.kind === "video" ? "watch" : "listen";
  return (
    <>
      <IconButton
        icon={isShelved ? BookmarkCheck : Bookmark}
        label={isShelved ? t`In your library` : t`Add to library`}
        onClick={() => attempt(setOnShelf(device, book.id, !isShelved))}
      />
      <IconButton
        icon={MessageCircle}
        label={t`Comments`}
        onClick={() => setDiscussedId(entry.id)}
      />
      <ShareButton
        title={book.title}
        path={`/${route}/${book.id}/${entry.number}`}
      />
      {book.kind !== "novel" && (
        <IconButton
          icon={ArrowDownToLine}
          label={t`Download`}
          onClick={() => setSheet("download")}
        />
      )}
      <IconButton
        icon={LayoutGrid}
        label={listTitle}
        onClick={() => setSheet("episodes")}
      />
      {sheet === "episodes" && (
        <Sheet title={listTitle} onClose={close}>
          <EpisodeGrid
            book={book}
            contents={contents}
            current={entry.number}
            onPick={(number) => {
              close();
              goTo(number);
            }}
          />
        </Sheet>
      )}
      {sheet === "download" && (
        <EpisodeDownloadSheet book={book} contents={contents} onClose={close} />
      )}
      {discussedId && (
        <CommentSheet
          thread={{ bookId: book.id, chapterId: discussedId }}
          onClose={() => setDiscussedId(undefined)}
        />
      )}
    </>
  );
}
