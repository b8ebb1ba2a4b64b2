import { decodeMarkup } from "../text/decode.ts";
import type { Element } from "domhandler";
import type { Files } from "../upload.ts";
import {
  allNamed,
  childrenNamed,
  firstNamed,
  lineOf,
  parseHtml,
  resolveLink,
  typesOf,
} from "../markup/dom.ts";
import { type PackageFile, readXml } from "./package-file.ts";
import type { Contents, ContentsEntry } from "../dividing/contents.ts";

export function readContents(archive: Files, book: PackageFile): Contents {
  const nav = readNav(archive, book);
  const guide = allNamed(book.root, "reference").map(({ attribs }) => ({
    type: attribs.type ?? "",
    link: resolveLink(book.path, attribs.href ?? ""),
  }));
  return {
    entries: nav.entries.length ? nav.entries : readNcx(archive, book),
    landmarks: [...nav.landmarks, ...guide],
  };
}

function readNav(archive: Files, { manifest }: PackageFile): Contents {
  const path = manifest.find((item) => item.properties.includes("nav"))?.path;
  const bytes = path && archive.read(path);
  if (!bytes) return { entries: [], landmarks: [] };
  const navs = allNamed(parseHtml(decodeMarkup(bytes)), "nav");
  const ofType = (type: string) => navs.find((n) => typesOf(n).includes(type));

  const entriesIn = (parent: Element | undefined): ContentsEntry[] => {
    const list =
      parent && (firstNamed(parent, "ol") ?? firstNamed(parent, "ul"));
    // A hidden branch is detail that the publisher keeps out of the contents.
    if (!list || (parent.name === "li" && "hidden" in list.attribs)) return [];
    return childrenNamed(list, "li").map((item) => {
      const [label] = childrenNamed(item, "a", "span", "p");
      const anchor = label && (firstNamed(label, "a") ?? label);
      const href = anchor?.attribs.href;
      return {
        label: lineOf(label),
        link: href && resolveLink(path, href),
        children: entriesIn(item),
      };
    });
  };
  const landmarks = ofType("landmarks");
  return {
    entries: entriesIn(ofType("toc") ?? navs[0]),
    landmarks: (landmarks ? allNamed(landmarks, "a") : []).flatMap((anchor) => {
      const link = resolveLink(path, anchor.attribs.href ?? "");
      return typesOf(anchor).map((type) => ({ type, link }));
    }),
  };
}

function readNcx(archive: Files, { manifest }: PackageFile) {
  const path = manifest.find(
    (item) => item.mediaType.includes("dtbncx") || item.path.endsWith(".ncx"),
  )?.path;
  const root = path && readXml(archive, path);
  const map = root && firstNamed(root, "navmap");
  if (!map) return [];
  const entriesIn = (parent: Element): ContentsEntry[] =>
    childrenNamed(parent, "navpoint").map((point) => {
      const src = childrenNamed(point, "content")[0]?.attribs.src;
      return {
        label: lineOf(childrenNamed(point, "navlabel")[0]),
        link: src && resolveLink(path, src),
        children: entriesIn(point),
      };
    });
  return entriesIn(map);
}
