import { lingui } from "@lingui/vite-plugin";
import react from "@vitejs/plugin-react";
import { pageParts } from "./tools/vite/page-parts.ts";
import { defineConfig } from "vite";
import { compileHint } from "./tools/vite/compile-hint.ts";
import { firstMessages } from "./tools/vite/first-messages.ts";
import { inlineEntryCss } from "./tools/vite/inline-entry-css.ts";
import { linguiMacro } from "./tools/vite/lingui-macro.ts";
import { lowerAsync } from "./tools/vite/lower-async.ts";
import { scriptFiles } from "./tools/vite/script-files.ts";
import { serviceWorker } from "./tools/vite/service-worker.ts";
import { storeNameInMessages } from "./tools/vite/store-name.ts";
import { trimRouter } from "./tools/vite/trim-router.ts";

export default defineConfig(({ command }) => ({
  plugins: [
    linguiMacro(),
    lingui({ failOnCompileError: true }),
    storeNameInMessages(),
    firstMessages(),
    react(),
    trimRouter(),
    lowerAsync(),
    inlineEntryCss(),
    pageParts(),
    compileHint(),
    serviceWorker(),
  ],
  // Dexie's default build is compiled down to ES5, and is larger for it.
  resolve: {
    alias: [{ find: /^dexie$/, replacement: "dexie/dist/modern/dexie.mjs" }],
  },
  css: {
    modules: {
      generateScopedName:
        command === "build" ? "[hash:base64:6]" : "[name]_[local]",
    },
  },
  build: {
    outDir: "dist/client",
    target: ["chrome90", "safari15"],
    // The Content-Security-Policy refuses a font in a data: URL.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
    rolldownOptions: {
      checks: { bundlerTimings: false },
      output: { codeSplitting: scriptFiles },
    },
  },
}));
