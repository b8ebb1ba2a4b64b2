import { LRUCache } from "lru-cache";
import type { Services } from "../core/services.ts";

/** Another process may put a price on a chapter. This long after, it is locked here too. */
const TRUSTED_MS = 1000;
const CACHE_CHARACTERS = 16 * 1024 * 1024;

const caches = new WeakMap<Services["settings"], LRUCache<string, string>>();

/** The bodies of the free chapters read just now, so that a popular one costs no query. */
export function freeChapters({ settings }: Services): LRUCache<string, string> {
  const cache =
    caches.get(settings) ??
    new LRUCache<string, string>({
      ttl: TRUSTED_MS,
      maxSize: CACHE_CHARACTERS,
      sizeCalculation: (body) => body.length,
    });
  caches.set(settings, cache);
  return cache;
}

export function forgetFreeChapters({ settings }: Services): void {
  caches.get(settings)?.clear();
}
