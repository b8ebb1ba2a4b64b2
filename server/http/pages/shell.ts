import { PRERENDERED_ID } from "../../../protocol/links.ts";
import type { PageParts } from "../../../protocol/page-parts.ts";
import type { Settings } from "../../core/settings/settings.ts";
import { type Html, jsonScript, markup } from "./html.ts";
import type { Page } from "./page.ts";
import { STILL_CSS, summary } from "./pieces.ts";
import { SHARE_SIZE, sharePath } from "./share-picture.ts";

export const screenStyle = ({ css }: PageParts) =>
  `<style>${css}${STILL_CSS}</style>`;

function head(page: Page, { publicUrl: origin, brand }: Settings): Html {
  const { title, canonical, cover, facts, feed } = page;
  const description = summary(page.description);
  const properties = {
    type: canonical === "/home" ? "website" : "book",
    site_name: brand.name,
    title,
    description,
    image: origin + (cover ? sharePath(cover) : "/icons/512.png"),
    ...(cover && {
      "image:width": SHARE_SIZE.width,
      "image:height": SHARE_SIZE.height,
    }),
  };
  return markup`<title>${title === brand.name ? title : `${title} · ${brand.name}`}</title>
    <meta name="description" content="${description}">
    ${canonical ? markup`<link rel="canonical" href="${origin + canonical}">` : markup`<meta name="robots" content="noindex">`}
    ${Object.entries(properties).map(([name, value]) => markup`<meta property="og:${name}" content="${value}">`)}
    ${cover && markup`<meta name="twitter:card" content="summary_large_image">`}
    ${feed && markup`<link rel="alternate" type="application/atom+xml" href="${feed}">`}
    ${facts && jsonScript(markup`type="application/ld+json"`, { "@context": "https://schema.org", ...facts })}`;
}

/** The app says this itself, in the reader's language, where scripts run. */
export const shellWithNotFound = (shell: string) =>
  shell.replace(
    "<!--opening-->",
    `<noscript><nav class="plain-chapter"><h1>Not found</h1><p><a href="/home">Home</a></p></nav></noscript>`,
  );

/** Fills the shell's places in one pass, so that a book's words are never taken for one of them. */
export function shellWithPage(
  shell: string,
  page: Page,
  parts: PageParts,
  settings: Settings,
): string {
  const { screen, opening, withoutScripts } = page;
  const filled: Record<string, Html | undefined> = {
    '<html lang="en"': markup`<html lang="${page.language}"`,
    "<body>": opening && markup`<body data-reading="">`,
    "<!--first-page-->": opening?.page,
    "<!--prerendered-->":
      screen && markup`<div id="${PRERENDERED_ID}">${screen}</div>`,
    "<!--opening-->": markup`${opening?.data}${withoutScripts && markup`<noscript>${withoutScripts}</noscript>`}`,
  };
  return shell.replace(
    /<html lang="en"|<title>.*?<\/title>|<\/head>|<body>|<!--[\w-]+-->/g,
    (place) => {
      if (place === "</head>")
        return (screen ? screenStyle(parts) : "") + place;
      return (
        (place.startsWith("<title>") ? head(page, settings) : filled[place])
          ?.text ?? place
      );
    },
  );
}
