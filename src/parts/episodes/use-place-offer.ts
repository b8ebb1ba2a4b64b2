import { t } from "@lingui/core/macro";
import { useLiveQuery } from "dexie-react-hooks";
import { useEffect, useEffectEvent } from "react";
import { type HeldPlace, isFurther } from "../../../protocol/place.ts";
import type { Episode } from "../../data/episodes/view.ts";
import { answerOffer, placeOnOffer } from "../../data/library/places.ts";
import { formatClock } from "../../ui/durations.ts";
import { showToast } from "../../ui/toast.ts";
import { attempt } from "../../platform/attempt.ts";
import { db, device } from "../../platform/device.ts";
import { seekTo } from "../../platform/playback/play.ts";
import { placeAtTime } from "../../platform/playback/time-place.ts";
import { partName } from "../../words/book-parts.ts";

/** Offers another device's place when it is ahead. The player never jumps by itself. */
export function usePlaceOffer(
  media: HTMLMediaElement,
  episode: Episode | undefined,
  goTo: (number: number) => void,
): void {
  const { book, entry } = episode ?? {};
  const offer = useLiveQuery(
    () =>
      book && entry && book.kind !== "novel"
        ? placeOnOffer(db, book.id, placeAtTime(entry, 0))
        : undefined,
    [book?.id, entry?.id],
  );
  const go = useEffectEvent((bookId: string, place: HeldPlace) => {
    attempt(answerOffer(device, bookId, place));
    if (place.chapterId === entry?.id) return seekTo(media, place.offset);
    goTo(place.number);
  });
  const show = useEffectEvent(() => {
    if (
      !book ||
      !entry ||
      !offer ||
      !isFurther(offer, placeAtTime(entry, media.currentTime))
    )
      return;
    const where = `${partName(book.kind, offer.number)}, ${formatClock(offer.offset)}`;
    showToast({
      text: t`You were further on your other device: ${where}`,
      action: { label: t`Go there`, run: () => go(book.id, offer) },
    });
  });
  useEffect(() => {
    if (!offer?.version) return;
    // Once it has loaded, the player may have opened at that very place.
    if (media.readyState > media.HAVE_NOTHING) return show();
    const later = () => show();
    media.addEventListener("loadeddata", later, { once: true });
    return () => media.removeEventListener("loadeddata", later);
  }, [media, offer?.version]);
}
