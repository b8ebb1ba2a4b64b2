import { type Element, isTag, type ParentNode } from "domhandler";
import { localName } from "../markup/dom.ts";

/** Names are in lower case, and without their prefix. */
export function child(parent: ParentNode | undefined, name: string) {
  return parent?.children.find(
    (node): node is Element => isTag(node) && localName(node) === name,
  );
}

export function attribute(element: Element | undefined, name: string) {
  for (const key in element?.attribs)
    if (key === name || key.endsWith(`:${name}`)) return element.attribs[key];
  return undefined;
}

export function valueOf(parent: ParentNode | undefined, name: string) {
  return attribute(child(parent, name), "val");
}

/** Undefined if the switch is not mentioned. */
export function isOn(element: Element | undefined): boolean | undefined {
  return (
    element && !/^(0|false|off|none|nil)$/.test(attribute(element, "val") ?? "")
  );
}
