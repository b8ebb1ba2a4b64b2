import { isDivider, parseHeading } from "./heading.ts";

/**
 * The parts that are open after a divider, outermost first.
 * "Part II" closes "Part I" and whatever opened inside it, but not "Book I".
 */
export function enterPart(open: string[], label: string): string[] {
  const sibling = open.findIndex((other) => kindOf(other) === kindOf(label));
  return [...(sibling < 0 ? open : open.slice(0, sibling)), label];
}

function kindOf(label: string): string {
  const heading = parseHeading(label);
  return heading && isDivider(heading) ? heading.kind : "part";
}

export function partField(labels: string[]): { part?: string } {
  return labels.length ? { part: labels.join(" · ") } : {};
}
