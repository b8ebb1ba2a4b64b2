import { useLingui } from "@lingui/react/macro";
import { type ReactNode, useState } from "react";
import type { ContentsEntry } from "../../../protocol/book.ts";
import { balance, splitPrice, type Wallet } from "../../../protocol/prices.ts";
import { totalPrice } from "../../data/wallet/unlock.ts";
import { chapterCount, coinCount, costInWords } from "../../words/amounts.ts";
import { Button } from "../../ui/Button.tsx";
import layout from "../../ui/layout.module.css";
import { Sheet } from "../../ui/Sheet.tsx";

const BATCHES = [10, 50];

interface BulkUnlockProps {
  /** From the chapter at the paywall onward. */
  locked: ContentsEntry[];
  wallet: Wallet;
  topUp: ReactNode;
  onUnlock: (entries: ContentsEntry[]) => void;
}

/** Many chapters at once take a second tap, on a sheet that shows the sum. */
export function BulkUnlock({
  locked,
  wallet,
  topUp,
  onUnlock,
}: BulkUnlockProps): ReactNode {
  const { t } = useLingui();
  const [chosen, setChosen] = useState<ContentsEntry[]>();
  if (locked.length < 2) return null;

  const price = totalPrice(chosen ?? []);
  const cost = splitPrice(wallet, price);
  const shortfall = coinCount(price - balance(wallet));
  const total = locked.length;
  return (
    <div className={layout.buttons}>
      {BATCHES.filter((count) => count < total).map((count) => (
        <Button
          key={count}
          onClick={() => setChosen(locked.slice(0, count))}
        >{t`Unlock next ${count}`}</Button>
      ))}
      <Button
        onClick={() => setChosen(locked)}
      >{t`Unlock all ${total}`}</Button>
      {chosen && (
        <Sheet
          title={`${chapterCount(chosen.length)} · ${coinCount(price)}`}
          onClose={() => setChosen(undefined)}
        >
          <p className={layout.hint}>
            {cost
              ? t`This takes ${costInWords(cost)} from your wallet.`
              : t`You are ${shortfall} short.`}
          </p>
          {cost ? (
            <Button
              look="primary"
              onClick={() => onUnlock(chosen)}
            >{t`Confirm`}</Button>
          ) : (
            topUp
          )}
        </Sheet>
      )}
    </div>
  );
}
