import { transform } from "esbuild";
import type { Plugin } from "vite";

const LOWERED = { supported: { "async-await": false } };

/** esbuild writes this helper into every file. One copy is enough. */
const HELPER = /^var __async = .*?^};$/ms;
const HELPER_ID = "virtual:async-helper";

async function helperModule(): Promise<string> {
  const { code } = await transform("async () => {}", LOWERED);
  return `export ${HELPER.exec(code)?.[0]}`;
}

/** Keeps the lines, so that the source map stays true. */
function importHelper(helper: string): string {
  return `import { __async } from "${HELPER_ID}";${helper.replace(/./g, "")}`;
}

/**
 * Turns the app's async functions into promise chains. Dexie follows a native `await` by counting
 * microtasks, and loses count when queries overlap: a transaction then ends early, or a live query
 * stops watching. A promise chain it follows exactly.
 */
export function lowerAsync(): Plugin {
  return {
    name: "dogear:lower-async",
    enforce: "post",
    resolveId: {
      filter: { id: new RegExp(`^${HELPER_ID}$`) },
      handler: (id) => `\0${id}`,
    },
    load: {
      filter: { id: new RegExp(`${HELPER_ID}$`) },
      handler: helperModule,
    },
    transform: {
      filter: {
        id: {
          include: /\/(src|sw)\/.*\.tsx?$/,
          exclude: /\/node_modules\/|\.test\.ts$/,
        },
        code: /\basync\b/,
      },
      async handler(source, sourcefile) {
        const { code, map } = await transform(source, {
          sourcefile,
          sourcemap: true,
          ...LOWERED,
        });
        return { code: code.replace(HELPER, importHelper), map };
      },
    },
  };
}
