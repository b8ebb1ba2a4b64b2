import { useLingui } from "@lingui/react/macro";
import { useLiveQuery } from "dexie-react-hooks";
import { X } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import type { Chapter } from "../../../protocol/chapter.ts";
import { compareSpots, isFurther } from "../../../protocol/place.ts";
import { placeAt } from "../../data/library/find-place.ts";
import { answerOffer, placeOnOffer } from "../../data/library/places.ts";
import { attempt } from "../../platform/attempt.ts";
import { db, device } from "../../platform/device.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import styles from "./Pill.module.css";
import { numberOf, view } from "./stage.ts";
import type { GoTo } from "./use-staging.ts";

const BEFORE_THE_BOOK = {
  chapterId: "",
  number: 0,
  block: 0,
  offset: 0,
  quote: "",
};

export function PlaceOffer({
  chapter,
  goTo,
}: {
  chapter: Chapter;
  goTo: GoTo;
}): ReactNode {
  const { t } = useLingui();
  const { bookId } = chapter;
  const offer = useLiveQuery(
    () => placeOnOffer(db, bookId, BEFORE_THE_BOOK),
    [bookId],
  );
  const [isAhead, setIsAhead] = useState(false);

  useEffect(() => {
    if (!offer) return;
    const compare = () => {
      const position = view.get();
      if (!position) return;
      const here = placeAt(
        position.chapter,
        numberOf(position.chapter),
        position.spot,
      );
      // The book has opened at that very place, so the offer has been taken.
      if (here.chapterId === offer.chapterId && compareSpots(here, offer) === 0)
        attempt(answerOffer(device, bookId, offer));
      setIsAhead(here.number > 0 && isFurther(offer, here));
    };
    compare();
    return view.subscribe(compare);
  }, [bookId, offer]);

  if (!offer || !isAhead) return null;
  const { chapterId, number } = offer;
  const answer = () => answerOffer(device, bookId, offer);
  return (
    <div className={styles.pill} role="status">
      <p>{t`You were further on your other device: chapter ${number}`}</p>
      <Button
        look="quiet"
        onClick={() =>
          attempt(answer().then(() => goTo({ id: chapterId, number }, offer)))
        }
      >{t`Go there`}</Button>
      <IconButton
        icon={X}
        label={t`Stay here`}
        onClick={() => attempt(answer())}
      />
    </div>
  );
}
