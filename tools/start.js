// Installs and builds if needed, then serves the demo.
import { buildIfNeeded } from "./build-stamp.js";
import { installIfNeeded } from "./install.js";

installIfNeeded();
buildIfNeeded({ parts: ["client", "studio", "server", "demo"] });

// In this process, so that whatever stops this script stops the server.
process.argv.splice(2, 0, "serve", "--demo");
await import("../dist/server/dogear.js");
