import type { RouteHandlerCallback } from "workbox-core";
import { matchPrecache } from "workbox-precaching";
import { withFreshNonce } from "../protocol/nonce.ts";

export const NOT_PAGES = [
  /^\/(novel-api|content|assets|healthz|studio)\b/,
  /^[^?]*\.\w+(\?|$)/,
];

/**
 * A new version waits while any page of the old one is open, since that page may still need its
 * files. A reload of the only page is the one safe moment that the browser does not take itself.
 */
async function takeUpdate(worker: ServiceWorkerGlobalScope): Promise<boolean> {
  const { waiting } = worker.registration;
  if (
    !waiting ||
    (await worker.clients.matchAll({ type: "window" })).length > 1
  )
    return false;
  waiting.postMessage(TAKE_OVER);
  return true;
}

const TAKE_OVER = "take-over";

const POLICY = "content-security-policy";

/** A nonce that stayed the same from page to page would guard nothing. */
async function renewNonce(shell: Response): Promise<Response> {
  const policy = shell.headers.get(POLICY) ?? "";
  const fresh =
    policy.includes("'nonce-") && withFreshNonce(await shell.text(), policy);
  if (!fresh) return shell;
  const headers = new Headers(shell.headers);
  headers.set(POLICY, fresh.policy);
  for (const name of ["content-length", "content-encoding"])
    headers.delete(name);
  return new Response(fresh.html, { headers });
}

/** Every page is the precached shell, so opening one never waits on the network. */
export function shellHandler(
  worker: ServiceWorkerGlobalScope,
): RouteHandlerCallback {
  worker.addEventListener("message", (event) => {
    if (event.data === TAKE_OVER) event.waitUntil(worker.skipWaiting());
  });
  return async ({ request, url }) => {
    const isReload = request.cache === "no-cache" || request.cache === "reload";
    if (isReload && (await takeUpdate(worker))) {
      return new Response("", {
        headers: { refresh: "0", "content-type": "text/html" },
      });
    }
    // The card form needs the server anyway, and only the server's copy has a policy that admits Stripe.
    if (url.pathname === "/stripe") {
      const fresh = await fetch(request).catch(() => undefined);
      if (fresh?.ok) return fresh;
    }
    const shell = await matchPrecache("/index.html");
    return shell ? renewNonce(shell) : fetch(request);
  };
}
