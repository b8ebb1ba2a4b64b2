import type { Plugin } from "vite";

const PREFIX = "\0trim-router:";

/** What the router imports for options that the app does not use, by importer and source. */
const UNUSED: Record<string, string> = {
  // `route.Link`. Screens import `Link` itself, and it then travels with them.
  "react-router/dist/esm/route.js ./link.js": "export const Link = undefined",
  // src/app/scroll-memory.ts does this.
  "router-core/dist/esm/router.js ./scroll-restoration.js":
    "export const setupScrollRestoration = () => {}",
};

/** Keeps about 3 KB of the router off the reading route. */
export function trimRouter(): Plugin {
  return {
    name: "dogear:trim-router",
    enforce: "pre",
    resolveId: {
      filter: { id: /^\.\/(link|scroll-restoration)\.js$/ },
      handler(source, importer) {
        const key = `${importer?.split("@tanstack/")[1]} ${source}`;
        return key in UNUSED ? PREFIX + key : undefined;
      },
    },
    load: (id) =>
      id.startsWith(PREFIX) ? UNUSED[id.slice(PREFIX.length)] : undefined,
  };
}
