import { useLingui } from "@lingui/react/macro";
import { Link, useLocation } from "@tanstack/react-router";
import { useLiveQuery } from "dexie-react-hooks";
import { Clapperboard, CloudOff, Hourglass, Lock } from "lucide-react";
import type { ReactNode } from "react";
import { AD_BONUS } from "../../../protocol/earning.ts";
import { balance, splitPrice } from "../../../protocol/prices.ts";
import type { Episode } from "../../data/episodes/view.ts";
import { chooseChapter } from "../../data/library/cursor.ts";
import { catchUp } from "../../data/sync/catch-up.ts";
import { setAutoUnlock, unlockChapters } from "../../data/wallet/unlock.ts";
import { walletView } from "../../data/wallet/view.ts";
import { Button, buttonClass } from "../../ui/Button.tsx";
import layout from "../../ui/layout.module.css";
import { Message, Note } from "../../ui/Message.tsx";
import { Switch } from "../../ui/Switch.tsx";
import { showToast } from "../../ui/toast.ts";
import { useSignal } from "../../ui/use-signal.ts";
import { useRewardedAd } from "../ads/use-rewarded-ad.tsx";
import { bonusCount, coinCount, costInWords } from "../../words/amounts.ts";
import { attempt } from "../../platform/attempt.ts";
import { db, device } from "../../platform/device.ts";
import { useLibraryItem } from "../use-book.ts";
import { Loading } from "../Waiting.tsx";
import styles from "./episodes.module.css";
import { partName } from "../../words/book-parts.ts";

export function EpisodePaywall({
  episode: { book, entry, access },
}: {
  episode: Episode;
}): ReactNode {
  const { t } = useLingui();
  const { pathname } = useLocation();
  const isOffline = useSignal(device.reachable) === false;
  const item = useLibraryItem(book.id);
  const wallet = useLiveQuery(() => walletView(db));
  async function unlock() {
    chooseChapter(entry.id);
    if (!(await unlockChapters(device, book.id, [entry])))
      showToast({ text: t`Your balance does not cover that.` });
  }
  const ad = useRewardedAd(() => attempt(catchUp(device).then(unlock)));

  if (access === "unlocking")
    return isOffline ? (
      <Message
        icon={Hourglass}
        title={t`Waiting for a connection`}
        text={t`This is not on your device yet. It will load when the signal is back.`}
      />
    ) : (
      <Loading />
    );
  if (wallet === undefined || !item) return null;

  const price = coinCount(entry.price);
  const cost = wallet && splitPrice(wallet, entry.price);
  const adCovers =
    wallet &&
    wallet.coins >= 0 &&
    (cost ? AD_BONUS : balance(wallet) + AD_BONUS) >= entry.price;
  return (
    <div
      className={`${layout.card} ${layout.stack} ${styles.paywall}`}
      data-testid="paywall"
    >
      <header>
        <Lock size={22} />
        <h2 className={layout.heading}>{partName(book.kind, entry.number)}</h2>
        <p>
          {entry.recording?.kind === "video"
            ? t`This episode is paid content, please unlock it before watching.`
            : t`This chapter is paid content, please unlock it before listening.`}
        </p>
      </header>
      <dl className={layout.tight}>
        {[
          [t`Price`, price],
          [
            t`Your balance`,
            wallet
              ? `${bonusCount(wallet.bonus)} + ${coinCount(wallet.coins)}`
              : "–",
          ],
          ...(cost ? [[t`You will spend`, costInWords(cost)]] : []),
        ].map(([name, value]) => (
          <div key={name} className={layout.spread}>
            <dt className={layout.hint}>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {isOffline && cost && (
        <Note
          icon={CloudOff}
        >{t`If you unlock it now, it plays when the signal is back.`}</Note>
      )}
      {cost && (
        <Button
          look="primary"
          onClick={() => attempt(unlock())}
        >{t`Unlock for ${price}`}</Button>
      )}
      {wallet && !cost && (
        <Link
          to="/topup"
          search={{ returnTo: pathname }}
          className={buttonClass("primary")}
        >{t`Top up`}</Link>
      )}
      {adCovers && !isOffline && (
        <Button
          icon={Clapperboard}
          disabled={ad.isBusy}
          onClick={ad.watch}
        >{t`Watch an ad to unlock`}</Button>
      )}
      <Switch
        label={t`Auto-unlock the next ones`}
        hint={t`Up to ${price} each, when you come to them.`}
        checked={item.autoUnlockPrice >= entry.price}
        onChange={(isOn) =>
          attempt(setAutoUnlock(device, book.id, isOn ? entry.price : 0))
        }
      />
      {ad.screen}
    </div>
  );
}
