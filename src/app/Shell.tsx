import { Outlet, useMatches } from "@tanstack/react-router";
import { type ReactNode, useEffect, useState } from "react";
import { Loading } from "../parts/Waiting.tsx";
import { addFont } from "../ui/fonts.ts";
import { lazy } from "../ui/lazy.tsx";
import { Toaster } from "../ui/Toaster.tsx";
import { Overlays } from "./Overlays.tsx";
import { Refusals } from "./Refusals.tsx";
import { keptPathAt } from "./kept-paths.ts";

const KeptPages = lazy(() => import("./KeptPages.tsx"), Loading);

export function Shell(): ReactNode {
  // The matched path, not the address: a tab stays up until the next screen has loaded.
  const path = useMatches({
    select: (matches) => matches[matches.length - 1]?.pathname ?? "",
  });
  const current = keptPathAt(path);
  const [hasKeptPages, setHasKeptPages] = useState(false);
  if (current && !hasKeptPages) setHasKeptPages(true);

  const isReading = path.startsWith("/reading/");
  useEffect(() => {
    if (!isReading) void addFont("lora");
  }, [isReading]);

  return (
    <>
      {hasKeptPages && <KeptPages current={current} />}
      <Outlet />
      <Refusals />
      <Overlays keptPath={current} />
      <Toaster />
    </>
  );
}
