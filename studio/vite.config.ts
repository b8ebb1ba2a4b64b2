import { lingui } from "@lingui/vite-plugin";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";
import { VitePWA } from "vite-plugin-pwa";
import { linguiMacro } from "../tools/vite/lingui-macro.ts";

export default defineConfig({
  base: "/studio/",
  plugins: [
    linguiMacro(),
    lingui({ failOnCompileError: true }),
    react(),
    VitePWA({
      strategies: "injectManifest",
      srcDir: ".",
      filename: "sw.ts",
      injectRegister: false,
      manifest: false,
      injectManifest: {
        rollupFormat: "iife",
        globPatterns: ["**/*.{js,css,html,svg}"],
        globIgnores: ["assets/{Chart,Numbers,Royalties}-*"],
        buildPlugins: {
          vite: [{ name: "quiet", config: () => ({ logLevel: "warn" }) }],
        },
      },
    }),
  ],
  build: {
    outDir: "../dist/studio",
    emptyOutDir: true,
    target: ["chrome90", "safari15"],
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 800,
    rolldownOptions: { checks: { bundlerTimings: false } },
  },
});
