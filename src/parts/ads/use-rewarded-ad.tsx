import { useLingui } from "@lingui/react/macro";
import { CircleAlert } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Book } from "../../../protocol/book.ts";
import { fromWireBook } from "../../../protocol/catalogue.ts";
import { AD_SECONDS } from "../../../protocol/earning.ts";
import { storeConfig } from "../../data/accounts/store-time.ts";
import { callApi } from "../../data/network/api.ts";
import { Refused } from "../../data/network/failures.ts";
import { claimAd, refreshEarning } from "../../data/rewards/earning.ts";
import { Button } from "../../ui/Button.tsx";
import { Popup } from "../../ui/Popup.tsx";
import { attempt } from "../../platform/attempt.ts";
import { consent } from "../../platform/consent.ts";
import { db, device } from "../../platform/device.ts";
import { openOverlay } from "../../platform/overlays.ts";
import { HouseAd } from "./HouseAd.tsx";

interface RewardedAd {
  watch: () => void;
  isBusy: boolean;
  screen: ReactNode;
}

/** Undefined when Google has no ad to show, or may not be asked. */
async function showGoogleAd(): Promise<boolean | undefined> {
  const unit = (await storeConfig(db)).tags?.rewardedAdUnit;
  if (!unit || !consent.get().ads) return undefined;
  return import("../../platform/google-ads.ts")
    .then(({ showRewardedAd }) => showRewardedAd(unit))
    .catch(() => undefined);
}

export function useRewardedAd(onRewarded?: () => void): RewardedAd {
  const { t, i18n } = useLingui();
  const [isBusy, setIsBusy] = useState(false);
  const [houseAd, setHouseAd] = useState<{
    book?: Book;
    end: (wasWatched: boolean) => void;
  }>();
  const [refusal, setRefusal] = useState<string>();

  async function watch() {
    const { ticketId, book } = await callApi(device, "startAd", {
      language: i18n.locale,
    });
    const dueAt = performance.now() + AD_SECONDS * 1000;
    const wasWatched =
      (await showGoogleAd()) ??
      (await new Promise<boolean>((end) =>
        setHouseAd({ book: book ? fromWireBook(book) : undefined, end }),
      ));
    setHouseAd(undefined);
    if (!wasWatched) return setRefusal("too-short");

    // Google's ad may be shorter than the ticket.
    await new Promise((resolve) =>
      setTimeout(resolve, dueAt - performance.now()),
    );
    const award = await claimAd(device, ticketId);
    await refreshEarning(device);
    if (onRewarded) onRewarded();
    else openOverlay("openAwards", award);
  }
  function explain(error: unknown) {
    if (!(error instanceof Refused)) throw error;
    setRefusal(error.reason);
    return refreshEarning(device);
  }

  const words: Record<string, { title: string; text: string }> = {
    "too-short": { title: t`No Reward`, text: t`Not enough time to read ads` },
    "too-often": {
      title: t`Don't click on ads too often`,
      text: t`Otherwise you will be banned`,
    },
    banned: {
      title: t`Ads are paused for a day`,
      text: t`They were opened too often.`,
    },
    "daily-limit": {
      title: t`No Reward`,
      text: t`You have had all of today’s ad rewards.`,
    },
  };
  const dismiss = () => setRefusal(undefined);
  return {
    isBusy,
    watch() {
      setIsBusy(true);
      attempt(
        watch()
          .catch(explain)
          .finally(() => setIsBusy(false)),
      );
    },
    screen: (
      <>
        {houseAd && <HouseAd book={houseAd.book} onEnd={houseAd.end} />}
        {refusal && (
          <Popup
            art={<CircleAlert />}
            {...(words[refusal] ?? {
              title: t`No Reward`,
              text: t`Another ad was opened meanwhile.`,
            })}
            onClose={dismiss}
          >
            <Button look="primary" onClick={dismiss}>{t`OK`}</Button>
          </Popup>
        )}
      </>
    ),
  };
}
