import { useLingui } from "@lingui/react/macro";
import { Link } from "@tanstack/react-router";
import { useLiveQuery } from "dexie-react-hooks";
import { History, X } from "lucide-react";
import type { ReactNode } from "react";
import { storeConfig } from "../../data/accounts/store-time.ts";
import { forgetBook } from "../../data/library/commands.ts";
import { historyBooks, resumeNumber } from "../../data/library/view.ts";
import { attempt } from "../../platform/attempt.ts";
import { BookRow } from "../../parts/BookCards.tsx";
import { db, device } from "../../platform/device.ts";
import { Screen } from "../../parts/Screen.tsx";
import { buttonClass, IconButton } from "../../ui/Button.tsx";
import { formatDateTime } from "../../ui/format.ts";
import layout from "../../ui/layout.module.css";
import { Message } from "../../ui/Message.tsx";
import { ReadingProgress } from "./ReadingProgress.tsx";

export default function ReadHistory(): ReactNode {
  const { t } = useLingui();
  const items = useLiveQuery(() => historyBooks(db));
  const config = useLiveQuery(() => storeConfig(db));
  return (
    <Screen title={t`Reading history`}>
      {items?.length === 0 && (
        <Message
          icon={History}
          title={t`Nothing read yet`}
          text={t`Every book that you open is listed here.`}
        >
          <Link
            to="/discover"
            className={buttonClass("primary")}
          >{t`Find a book`}</Link>
        </Message>
      )}
      <ul className={layout.stack}>
        {items?.map((item) => {
          const { title } = item.book;
          return (
            <li key={item.bookId} className={layout.spread}>
              <BookRow book={item.book} chapter={resumeNumber(item)}>
                <small>
                  {formatDateTime(item.readAt ?? 0, config?.timeZone)}
                </small>
                <ReadingProgress item={item} />
              </BookRow>
              <IconButton
                icon={X}
                label={t`Remove ${title} from history`}
                onClick={() => attempt(forgetBook(device, item.bookId))}
              />
            </li>
          );
        })}
      </ul>
    </Screen>
  );
}
