import type { Element, ParentNode } from "domhandler";
import { allNamed, childrenNamed } from "../markup/dom.ts";
import { opensSpeech } from "../markup/lists.ts";
import { writeNumber } from "../markup/number-formats.ts";
import { attribute, child, valueOf } from "./word-xml.ts";

const DEEPEST = 8;

/** Gives the automatic number or bullet of each paragraph, when asked in reading order. */
export function readNumbering(root: ParentNode) {
  const byAttribute = (name: string, key: string) =>
    new Map(allNamed(root, name).map((one) => [attribute(one, key), one]));
  const lists = byAttribute("num", "numid");
  const definitions = byAttribute("abstractnum", "abstractnumid");
  const byStyle = new Map(
    [...definitions.values()].map((one) => [valueOf(one, "stylelink"), one]),
  );
  /** Lists of one definition count on from each other, unless one says where it starts. */
  const counters = new Map<Element, number[]>();
  const started = new Set<Element>();

  return (listId: string, level: string | undefined, styleIds: string[]) => {
    const list = lists.get(listId);
    const named = definitions.get(valueOf(list, "abstractnumid"));
    const link = valueOf(named, "numstylelink");
    const definition = (link && byStyle.get(link)) || named;
    if (!list || !definition) return undefined;
    const at = (parent: Element, name: string, depth: number) =>
      childrenNamed(parent, name).find(
        (one) => attribute(one, "ilvl") === String(depth),
      );
    const levelAt = (depth: number) =>
      child(at(list, "lvloverride", depth), "lvl") ??
      at(definition, "lvl", depth);
    const startAt = (depth: number) =>
      Number(valueOf(levelAt(depth), "start") ?? 1);
    const ofStyle = childrenNamed(definition, "lvl").find((one) =>
      styleIds.includes(valueOf(one, "pstyle") ?? ""),
    );
    const stated = parseInt(level ?? attribute(ofStyle, "ilvl") ?? "") || 0;
    const depth = Math.max(0, Math.min(DEEPEST, stated));

    const counts = counters.get(definition) ?? [];
    counters.set(definition, counts);
    const override = at(list, "lvloverride", depth);
    const restart = valueOf(override, "startoverride");
    counts[depth] =
      override && restart && !started.has(override)
        ? Number(restart)
        : (counts[depth] ?? startAt(depth) - 1) + 1;
    if (override) started.add(override);
    for (let inner = depth + 1; inner < counts.length; inner++)
      if (valueOf(levelAt(inner), "lvlrestart") !== "0")
        counts[inner] = startAt(inner) - 1;

    const formatAt = (of: number) => valueOf(levelAt(of), "numfmt") ?? "";
    const pattern = valueOf(levelAt(depth), "lvltext") ?? `%${depth + 1}.`;
    if (formatAt(depth) === "bullet") {
      const isTyped = opensSpeech(pattern) || !pattern.trim();
      return { depth, marker: isTyped ? pattern.trim() : "•" };
    }
    const marker = pattern.replace(/%([1-9])/g, (_, place: string) => {
      const of = Number(place) - 1;
      return formatAt(of) === "none"
        ? ""
        : writeNumber(counts[of] ?? startAt(of), formatAt(of));
    });
    return { depth, marker: marker.trim() };
  };
}
