import { useLiveQuery } from "dexie-react-hooks";
import type { ReactNode } from "react";
import { unreadRefusals } from "../data/sync/outbox.ts";
import { db } from "../platform/device.ts";
import { lazy } from "../ui/lazy.tsx";

const RefusalSheet = lazy(() => import("../features/sync/RefusalSheet.tsx"));

export function Refusals(): ReactNode {
  const refusals = useLiveQuery(() => unreadRefusals(db));
  return !!refusals?.length && <RefusalSheet refusals={refusals} />;
}
