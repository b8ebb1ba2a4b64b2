import { useEffect, useEffectEvent, useState } from "react";
import { isRefused, Unreachable } from "../data/network/failures.ts";
import { device } from "../platform/device.ts";

type Outcome = "done" | "offline" | "missing" | "failed";

export interface Refresh {
  state: Outcome | "loading";
  retry: () => void;
}

/** With no event to say that a weak signal has recovered, a waiting screen asks again. */
const OFFLINE_RETRY_MS = 15_000;

function outcomeOf(error: unknown): Outcome {
  if (error instanceof Unreachable) return "offline";
  return isRefused(error, "not-found") ? "missing" : "failed";
}

/**
 * Runs `work`, which copies something from the server into Dexie, whenever `key` changes and when
 * the signal returns. A screen never waits for it: the state only explains an empty screen.
 */
export function useRefresh(key: string, work: () => Promise<unknown>): Refresh {
  const [round, setRound] = useState(0);
  const [result, setResult] = useState<{ key: string; outcome: Outcome }>();
  const run = useEffectEvent(work);

  useEffect(() => {
    let isCurrent = true;
    const finish = (outcome: Outcome) =>
      isCurrent && setResult({ key, outcome });
    run().then(
      () => finish("done"),
      (error: unknown) => finish(outcomeOf(error)),
    );
    return () => {
      isCurrent = false;
    };
  }, [key, round]);

  useEffect(() => {
    if (result?.outcome !== "offline") return;
    const again = () => setRound((count) => count + 1);
    const timer = setTimeout(again, OFFLINE_RETRY_MS);
    const stopWatching = device.reachable.subscribe(
      () => device.reachable.get() && again(),
    );
    addEventListener("online", again);
    return () => {
      clearTimeout(timer);
      stopWatching();
      removeEventListener("online", again);
    };
  }, [result]);

  return {
    state: result?.key === key ? result.outcome : "loading",
    retry() {
      setResult(undefined);
      setRound((count) => count + 1);
    },
  };
}
