import { useLingui } from "@lingui/react/macro";
import { ReceiptText } from "lucide-react";
import type { ReactNode } from "react";
import type { Wallet } from "../../protocol/prices.ts";
import { Note } from "../ui/Message.tsx";
import { coinCount } from "../words/amounts.ts";

export function DebtNote({ wallet }: { wallet?: Wallet | null }): ReactNode {
  const { t } = useLingui();
  if (!wallet || wallet.coins >= 0) return null;
  const debt = coinCount(-wallet.coins);
  return (
    <Note icon={ReceiptText}>
      {t`A payment was refunded after its coins were spent, so you owe ${debt}. Your chapters stay yours. You can spend again once a top-up covers it.`}
    </Note>
  );
}
