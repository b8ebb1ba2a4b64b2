import { useLingui } from "@lingui/react/macro";
import { Link, useLocation } from "@tanstack/react-router";
import { useLiveQuery } from "dexie-react-hooks";
import { CloudOff, Hourglass, Lock } from "lucide-react";
import type { ReactNode } from "react";
import type { Contents, ContentsEntry } from "../../../protocol/book.ts";
import { balance, splitPrice } from "../../../protocol/prices.ts";
import type { ChapterAccess } from "../../data/chapters/read.ts";
import { chooseChapter } from "../../data/library/cursor.ts";
import {
  setAutoUnlock,
  totalPrice,
  unlockChapters,
} from "../../data/wallet/unlock.ts";
import { unlockedChapterIds, walletView } from "../../data/wallet/view.ts";
import { bonusCount, coinCount, costInWords } from "../../words/amounts.ts";
import { attempt } from "../../platform/attempt.ts";
import { db, device } from "../../platform/device.ts";
import { useLibraryItem } from "../../parts/use-book.ts";
import { Loading } from "../../parts/Waiting.tsx";
import { Button, buttonClass } from "../../ui/Button.tsx";
import layout from "../../ui/layout.module.css";
import { Message, Note } from "../../ui/Message.tsx";
import { Switch } from "../../ui/Switch.tsx";
import { showToast } from "../../ui/toast.ts";
import { useSignal } from "../../ui/use-signal.ts";
import { BulkUnlock } from "./BulkUnlock.tsx";
import styles from "./Paywall.module.css";

interface PaywallProps {
  contents: Contents;
  access: ChapterAccess;
}

export default function Paywall({ contents, access }: PaywallProps): ReactNode {
  const { t } = useLingui();
  const { bookId } = contents;
  const { entry } = access;
  const { pathname } = useLocation();
  const isOffline = useSignal(device.reachable) === false;
  const item = useLibraryItem(bookId);
  const wallet = useLiveQuery(() => walletView(db));
  const unlocked = useLiveQuery(() => unlockedChapterIds(db, bookId), [bookId]);

  if (access.state === "unlocking")
    return isOffline ? (
      <Message
        icon={Hourglass}
        title={t`Waiting for a connection`}
        text={t`This chapter is not on your device. It will open as soon as the store is in reach.`}
      />
    ) : (
      <Loading />
    );
  if (wallet === undefined || !unlocked || !item) return null;

  async function unlock(entries: ContentsEntry[]) {
    chooseChapter(entry.id);
    if (!(await unlockChapters(device, bookId, entries)))
      showToast({ text: t`Your balance does not cover that.` });
  }
  const price = coinCount(totalPrice([entry]));
  const cost = wallet && splitPrice(wallet, entry.price);
  const locked = contents.chapters
    .slice(entry.number - 1)
    .filter(({ id, price }) => price > 0 && !unlocked.has(id));
  const { number } = entry;
  const topUp = (look: "primary" | "quiet") => (
    <Link
      to="/topup"
      search={{ returnTo: pathname }}
      className={buttonClass(look)}
    >{t`Top up`}</Link>
  );

  return (
    <div className={layout.stack} data-testid="paywall">
      <div className={styles.head}>
        <Lock size={22} />
        <p className={layout.hint}>{t`Chapter ${number} is locked`}</p>
        <h1>{entry.title}</h1>
      </div>
      <dl className={`${layout.card} ${styles.bill}`}>
        <dt>{t`Price`}</dt>
        <dd>{price}</dd>
        <dt>{t`Your balance`}</dt>
        <dd>
          {wallet
            ? `${bonusCount(wallet.bonus)} + ${coinCount(wallet.coins)}`
            : "–"}
        </dd>
        {cost && <dt>{t`You will spend`}</dt>}
        {cost && <dd>{costInWords(cost)}</dd>}
      </dl>
      {isOffline && cost && access.state === "locked" && !access.lent && (
        <Note
          icon={CloudOff}
        >{t`This chapter is not on your device. If you unlock it now, it opens when the signal is back.`}</Note>
      )}
      {cost && (
        <Button
          look="primary"
          data-spends
          onClick={() => attempt(unlock([entry]))}
        >{t`Unlock for ${price}`}</Button>
      )}
      {wallet && !cost && topUp("primary")}
      {wallet && (
        <BulkUnlock
          locked={locked}
          wallet={wallet}
          onUnlock={(entries) => attempt(unlock(entries))}
          topUp={topUp("primary")}
        />
      )}
      <div data-spends>
        <Switch
          label={t`Auto-unlock as I read this book`}
          hint={t`Up to ${price} a chapter, when you turn to it.`}
          checked={item.autoUnlockPrice >= entry.price}
          onChange={(isOn) =>
            attempt(setAutoUnlock(device, bookId, isOn ? entry.price : 0))
          }
        />
      </div>
      {wallet && balance(wallet) < entry.price && (
        <Link
          to="/Rewards"
          className={buttonClass("quiet")}
        >{t`Earn free bonus`}</Link>
      )}
    </div>
  );
}
