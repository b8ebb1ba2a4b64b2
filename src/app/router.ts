import {
  createRootRoute,
  createRoute,
  createRouter,
  lazyRouteComponent,
  redirect,
  type RouterHistory,
} from "@tanstack/react-router";
import type { ReactNode } from "react";
import { showFirstText } from "../features/reader/first-text.ts";
import Reader from "../features/reader/Reader.tsx";
import { isReading } from "../features/reader/stage.ts";
import { closeBook } from "../features/reader/text-place.ts";
import { session } from "../platform/session.ts";
import { Loading } from "../parts/Waiting.tsx";
import { withMessages } from "../ui/language.ts";
import { backStop, closeTopPanel } from "../ui/open-panels.ts";
import { Crashed, NotFound } from "./Failures.tsx";
import {
  parseQuery,
  type Query,
  stringifyQuery,
  withAttribution,
} from "./query.ts";
import type { KeptPath } from "./kept-paths.ts";
import type { SCREENS } from "./screens.ts";
import { rememberScrollPositions } from "./scroll-memory.ts";
import { Shell } from "./Shell.tsx";

const root = createRootRoute({
  component: Shell,
  validateSearch: (search) => search as Query,
  search: {
    middlewares: [({ search, next }) => withAttribution(next(search))],
  },
});

async function loadScreen(
  path: keyof typeof SCREENS,
): Promise<{ default: () => ReactNode }> {
  return (await import("./screens.ts")).SCREENS[path]();
}

function screen<const Path extends keyof typeof SCREENS>(path: Path) {
  return createRoute({
    getParentRoute: () => root,
    path,
    component: lazyRouteComponent(() => withMessages(loadScreen(path))),
  });
}

/** The shell shows these itself, and keeps them alive. */
function kept<const Path extends KeptPath>(path: Path) {
  return createRoute({
    getParentRoute: () => root,
    path,
    component: () => null,
  });
}

const index = createRoute({
  getParentRoute: () => root,
  path: "/",
  beforeLoad: ({ search }): unknown =>
    redirect({ to: "/home", search, replace: true }),
});

const reading = createRoute({
  getParentRoute: () => root,
  path: "/reading/$bookId/$target",
  component: Reader,
  // The text goes up first, and React follows it.
  beforeLoad: ({ params }) =>
    isReading() ? undefined : showFirstText(params.bookId, params.target),
});

const routeTree = root.addChildren([
  index,
  kept("/BookShelf"),
  kept("/home"),
  kept("/discover"),
  kept("/Rewards"),
  kept("/mine"),
  kept("/search"),
  screen("/bookInfo/$bookId"),
  reading,
  screen("/watch/$bookId/$number"),
  screen("/listen/$bookId/$number"),
  screen("/author/$authorId"),
  screen("/genre/$category"),
  screen("/ViewAll"),
  screen("/googlePlay"),
  screen("/par"),
  screen("/ReadHistory"),
  screen("/downloads"),
  screen("/CoinHistory"),
  screen("/topup"),
  screen("/redeem"),
  screen("/stripe"),
  screen("/question"),
  screen("/login"),
  screen("/loginEmail"),
  screen("/loginCode"),
  screen("/forgetPassword"),
  screen("/handover"),
  screen("/restore"),
  screen("/profile"),
  screen("/about"),
  screen("/PrivacyPolicy"),
  screen("/TermsOfService"),
  screen("/comments"),
  screen("/repliesList"),
  screen("/customerService"),
  screen("/invite"),
  screen("/Settings"),
]);

/** Back has landed on a panel's stop. It becomes the page again, and with no panel open Back goes on. */
function catchBackStop(routed: RouterHistory, event: PopStateEvent): void {
  const { state, href } = routed.location;
  if (!(event.state as { isBackStop?: true } | null)?.isBackStop) return;
  backStop.isSet = false;
  if (routed.canGoBack()) return;
  event.stopImmediatePropagation();
  History.prototype.replaceState.call(history, state, "", href);
  if (!closeTopPanel()) history.back();
}

export function createAppRouter(history: RouterHistory) {
  const router = createRouter({
    routeTree,
    history,
    parseSearch: parseQuery,
    stringifySearch: stringifyQuery,
    defaultPendingComponent: Loading,
    defaultPendingMs: 300,
    defaultPendingMinMs: 0,
    defaultErrorComponent: Crashed,
    defaultNotFoundComponent: NotFound,
  });
  rememberScrollPositions(router);
  history.block({
    blockerFn: ({ action }) => action === "BACK" && closeTopPanel(),
    enableBeforeUnload: false,
  });
  addEventListener("popstate", (event) => catchBackStop(history, event), true);
  // A reader who turns back at once leaves a text that React never adopted.
  router.subscribe("onResolved", ({ toLocation }) => {
    if (
      isReading() &&
      !toLocation.pathname.toLowerCase().startsWith("/reading/")
    )
      closeBook();
  });
  // The guest registers after the first screen is up, and its address then gains what it lacks.
  session.subscribe(() => {
    const query = parseQuery(location.search);
    const isWhole = Object.entries(withAttribution({})).every(
      ([name, value]) => !value || name in query,
    );
    if (!isWhole && router.state.status === "idle")
      void router.navigate({
        to: location.pathname,
        search: query,
        hash: true,
        replace: true,
      });
  });
  return router;
}

declare module "@tanstack/react-router" {
  interface Register {
    router: ReturnType<typeof createAppRouter>;
  }
}
