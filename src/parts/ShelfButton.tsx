import { useLingui } from "@lingui/react/macro";
import { Check, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { setOnShelf } from "../data/library/commands.ts";
import { Button } from "../ui/Button.tsx";
import { attempt } from "../platform/attempt.ts";
import { device } from "../platform/device.ts";
import { useLibraryItem } from "./use-book.ts";

export function ShelfButton({ bookId }: { bookId: string }): ReactNode {
  const { t } = useLingui();
  const item = useLibraryItem(bookId);
  const isShelved = item?.shelvedAt !== undefined;
  return (
    <Button
      icon={isShelved ? Check : Plus}
      disabled={!item}
      onClick={() => attempt(setOnShelf(device, bookId, !isShelved))}
    >
      {isShelved ? t`In your library` : t`Add to library`}
    </Button>
  );
}
