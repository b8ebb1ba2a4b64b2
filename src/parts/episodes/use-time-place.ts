import { t } from "@lingui/core/macro";
import { useLiveQuery } from "dexie-react-hooks";
import { useEffect, useEffectEvent } from "react";
import {
  type HeldPlace,
  isFurther,
  type Place,
} from "../../../protocol/place.ts";
import type { Episode } from "../../data/episodes/view.ts";
import { chooseChapter } from "../../data/library/cursor.ts";
import { placeOnOffer, takeOffer } from "../../data/library/places.ts";
import { resumptionAt } from "../../data/library/lists.ts";
import { libraryItem } from "../../data/library/view.ts";
import { attempt } from "../../platform/attempt.ts";
import { db, device } from "../../platform/device.ts";
import { seekTo } from "../../platform/playback/play.ts";
import {
  placeAtTime,
  playingCursor,
  stopPlaying,
} from "../../platform/playback/time-place.ts";
import { formatClock } from "../../ui/durations.ts";
import { showToast } from "../../ui/toast.ts";
import { partName } from "../../words/book-parts.ts";

/** Shows another chapter in the player. It is a look, unless that chapter was chosen. */
export type ShowEpisode = (number: number) => void;

export interface Player {
  media: HTMLMediaElement;
  episode: Episode;
  show: ShowEpisode;
}

/** Takes the player to a place that is, or has just become, the book's. */
export function returnTo(
  { media, episode: { book, entry }, show }: Player,
  place: Place,
): void {
  const { number } = resumptionAt(place, book);
  const isPast = number !== place.number;
  if (number !== entry.number) return show(number);
  if (isPast)
    return playingCursor(book.id).go(
      placeAtTime(entry, media.currentTime),
      "move",
    );
  playingCursor(book.id).resume(place);
  seekTo(media, place.offset);
}

/** Next, Previous and the list move the place. */
export function moveTo(
  { episode, show }: Omit<Player, "media">,
  number: number,
): void {
  if (number !== episode.entry.number)
    chooseChapter(episode.contents.chapters[number - 1]?.id);
  show(number);
}

/** Keeps the playing book's cursor told, and offers another device's place when that is ahead. */
export function useTimePlace(
  bookId: string,
  media: HTMLMediaElement,
  episode: Episode | undefined,
  show: ShowEpisode,
): void {
  const saved = useLiveQuery(
    async () => ({
      local: await db.places.get(bookId),
      account: (await libraryItem(db, bookId)).place,
      offer: await placeOnOffer(db, bookId),
    }),
    [bookId],
  );
  useEffect(
    () => playingCursor(bookId).know(saved?.local, saved?.account),
    [bookId, saved],
  );
  useEffect(() => () => stopPlaying(bookId), [bookId]);

  const offer = episode?.book.kind === "novel" ? undefined : saved?.offer;
  const take = useEffectEvent((place: HeldPlace) => {
    attempt(takeOffer(device, bookId, place));
    playingCursor(bookId).resume(place);
    if (episode) returnTo({ media, episode, show }, place);
  });
  const tell = useEffectEvent(() => {
    const own = playingCursor(bookId).place();
    if (!episode || !offer || !own || !isFurther(offer, own)) return;
    const where = `${partName(episode.book.kind, offer.number)}, ${formatClock(offer.offset)}`;
    showToast({
      text: t`You were further on your other device: ${where}`,
      action: { label: t`Go there`, run: () => take(offer) },
    });
  });
  useEffect(() => {
    if (!offer?.version) return;
    // Once it has loaded, the player may have opened at that very place.
    if (media.readyState > media.HAVE_NOTHING) return tell();
    const later = () => tell();
    media.addEventListener("loadeddata", later, { once: true });
    return () => media.removeEventListener("loadeddata", later);
  }, [media, offer?.version]);
}
