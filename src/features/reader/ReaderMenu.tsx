import { useLiveQuery } from "dexie-react-hooks";
import { type ReactNode, useEffect, useState } from "react";
import { bookAnnotations } from "../../data/annotations/annotations.ts";
import { readPreference } from "../../data/preferences.ts";
import { db } from "../../platform/device.ts";
import { useSignal } from "../../ui/use-signal.ts";
import { lazy } from "../../ui/lazy.tsx";
import { isMenuOpen, tapped } from "./stage.ts";
import type { ToolsProps } from "./tools/tools-props.ts";

const Tools = lazy(() => import("./tools/Tools.tsx"));

/** The menu and all that it opens stay off the reading path until they are first wanted. */
export function ReaderMenu({
  bookId,
  ...props
}: Omit<ToolsProps, "annotations"> & { bookId: string }): ReactNode {
  const annotations = useLiveQuery(() => bookAnnotations(db, bookId), [bookId]);
  const [isOpen, thing] = [useSignal(isMenuOpen), useSignal(tapped)];
  const [isWanted, setIsWanted] = useState(false);
  if (
    !isWanted &&
    (isOpen || thing || annotations?.length || readPreference("drafts"))
  )
    setIsWanted(true);

  useEffect(() => {
    const onSelection = () => getSelection()?.isCollapsed || setIsWanted(true);
    onSelection();
    document.addEventListener("selectionchange", onSelection);
    return () => document.removeEventListener("selectionchange", onSelection);
  }, []);
  const close = () => {
    isMenuOpen.set(false);
    tapped.set(undefined);
  };
  return (
    isWanted &&
    annotations && (
      <Tools
        {...props}
        annotations={annotations}
        onClose={isOpen || thing ? close : undefined}
      />
    )
  );
}
