import { readdir, readFile } from "node:fs/promises";
import PO from "pofile";
import { normalizePath, type Plugin } from "vite";
import {
  PAGE_PARTS_FILE,
  PAGE_STYLES,
  type PageParts,
} from "../../protocol/page-parts.ts";
import { projectFile } from "../run.js";

async function readWords(): Promise<PageParts["words"]> {
  const words: PageParts["words"] = {};
  for (const file of await readdir(projectFile("locales"))) {
    const { items } = PO.parse(
      await readFile(projectFile("locales", file), "utf8"),
    );
    words[file.replace(".po", "")] = Object.fromEntries(
      items.map(({ msgid, msgstr }) => [msgid, msgstr[0] || msgid]),
    );
  }
  return words;
}

async function readRoutes(): Promise<string[]> {
  const router = await readFile(projectFile("src", "app", "router.ts"), "utf8");
  return [...router.matchAll(/(?:kept\(|screen\(|path: )"(\/[^"]*)"/g)].map(
    ([, path = ""]) => path,
  );
}

export function pageParts(): Plugin {
  const classes = new Map<string, Record<string, string>>();
  const sheets = new Map<string, string>();
  const styles = Object.entries(PAGE_STYLES).map(
    ([name, path]) => [name, normalizePath(projectFile(path))] as const,
  );
  return {
    name: "dogear:page-parts",
    apply: "build",
    config: () => ({
      css: {
        modules: {
          getJSON: (file, names) =>
            void classes.set(normalizePath(file), names),
        },
      },
    }),
    transform: {
      filter: { id: /\.module\.css$/ },
      handler: (css, id) => void sheets.set(id, css),
    },
    async generateBundle() {
      const parts: PageParts = {
        css: styles
          .map(([, file]) => sheets.get(file))
          .join("")
          .replace(/\/\*.*?\*\/|\n\s*/gs, " "),
        classes: Object.fromEntries(
          styles.map(([name, file]) => [name, classes.get(file)]),
        ),
        words: await readWords(),
        routes: await readRoutes(),
      };
      this.emitFile({
        type: "asset",
        fileName: PAGE_PARTS_FILE,
        source: JSON.stringify(parts),
      });
    },
  };
}
