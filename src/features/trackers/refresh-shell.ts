const POLICY = "content-security-policy";

/** The precached page keeps the policy that it came with, which knows no service set up since. */
export async function refreshShellPolicy(): Promise<void> {
  for (const name of await caches.keys()) {
    const cache = await caches.open(name);
    for (const request of await cache.keys("/index.html", {
      ignoreSearch: true,
    })) {
      const [kept, fresh] = [
        await cache.match(request),
        await fetch("/index.html?fresh"),
      ];
      const isSamePage = (await kept?.text()) === (await fresh.clone().text());
      if (isSamePage && fresh.headers.get(POLICY) !== kept?.headers.get(POLICY))
        await cache.put(request, fresh);
    }
  }
}
