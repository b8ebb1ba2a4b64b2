import type { Plugin } from "vite";

/** Chrome heeds it only before all code, and Vite puts its own list of files ahead of a banner. */
const HINT = "//# allFunctionsCalledOnLoad\n";

/** Asks Chrome to compile the app while it downloads, and not a function at a time on the main thread. */
export function compileHint(): Plugin {
  return {
    name: "dogear:compile-hint",
    generateBundle: {
      order: "post",
      handler(_, bundle) {
        for (const file of Object.values(bundle))
          if (file.type === "chunk" && file.name === "app")
            file.code = HINT + file.code;
      },
    },
  };
}
