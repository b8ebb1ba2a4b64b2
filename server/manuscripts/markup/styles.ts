import { compile } from "css-select";
import type { AnyNode, Element } from "domhandler";

/** An element's own declarations, in lower case. */
export type Style = Readonly<Record<string, string | undefined>>;
export type StyleOf = (element: Element) => Style;

interface Rule {
  matches(element: Element): boolean;
  weight: number;
  style: Style;
}

/** The properties that bear on what a text says, and not only on how it looks. */
const MEANINGFUL =
  /^(display|visibility|opacity|color|background(-color|-image)?|position|text-shadow|float|mso-(hide|list)|font(-size|-style|-weight)?|vertical-align|text-(align|decoration(-line)?)|white-space(-collapse)?|list-style(-type)?|margin-(top|left)|border(-top|-bottom|-left)?(-style)?)$/;
const ON_A_SCREEN = /^@media\s+(only\s+)?(screen|all|amzn-kf8)\s*(,|$)/i;
const IMPORTANT = 1e12;
export const NO_STYLE: Style = {};

function parseDeclarations(declarations: string): Style {
  const style: Record<string, string> = {};
  for (const declaration of declarations.toLowerCase().split(";")) {
    const [name = "", value = ""] = declaration.split(/[:!]/, 2);
    if (MEANINGFUL.test(name.trim())) style[name.trim()] = value.trim();
    if (name.trim() === "background")
      style["background-color"] = style["background-image"] = value.trim();
  }
  return style;
}

/** The selectors and declarations of each rule that applies on every screen. */
function* rulesIn(css: string): Generator<[string, string]> {
  const open: string[] = [];
  const bare = css.replace(/\/\*[^]*?(\*\/|$)|<!--|-->/g, "");
  for (const [, text = "", brace] of bare.matchAll(/([^{}]*)([{}]|$)/g)) {
    if (brace === "{") open.push(text.slice(text.lastIndexOf(";") + 1).trim());
    else {
      const selectors = open.pop();
      if (selectors && open.every((outer) => ON_A_SCREEN.test(outer)))
        yield [selectors, text];
    }
  }
}

function specificity(selector: string): number {
  const count = (pattern: RegExp) => selector.match(pattern)?.length ?? 0;
  return count(/#/g) * 1e4 + count(/[.[:]/g) * 100 + count(/(^|[ >+~])\w/g);
}

/** The class or tag that an element needs to match, so that few rules are tried on each. */
function keyOf(selector: string): string {
  const last = selector
    .replace(/\[[^\]]*\]|\([^)]*\)/g, "")
    .split(/[\s>+~]/)
    .at(-1)!;
  return (
    /\.[^.:#]+/.exec(last)?.[0] ?? /^\w+/.exec(last)?.[0].toLowerCase() ?? "*"
  );
}

function matcherOf(selector: string): Rule["matches"] | undefined {
  try {
    return compile<AnyNode, Element>(selector.replaceAll("epub|", "epub\\:"));
  } catch {
    // As in a browser, a selector that is not understood selects nothing.
    return undefined;
  }
}

/** Applies a style sheet, and `style` attributes, as a browser would. */
export function cascade(css: string): StyleOf {
  const rules = new Map<string, Rule[]>();
  let order = 0;
  for (const [selectors, declarations] of rulesIn(css)) {
    const style = parseDeclarations(declarations);
    if (Object.keys(style).length === 0) continue;
    const important = parseDeclarations(
      declarations
        .split(";")
        .filter((one) => one.includes("!"))
        .join(";"),
    );
    for (const selector of selectors.split(/,(?![^(]*\))/)) {
      const matches = matcherOf(selector.trim());
      if (!matches) continue;
      const key = keyOf(selector.trim());
      const weight = specificity(selector) + ++order / 1e7;
      if (!rules.has(key)) rules.set(key, []);
      rules.get(key)!.push({ matches, weight, style });
      if (Object.keys(important).length)
        rules
          .get(key)!
          .push({ matches, weight: weight + IMPORTANT, style: important });
    }
  }
  return (element) => {
    const { class: names, style } = element.attribs;
    const classes = names?.split(/\s+/).map((name) => `.${name}`) ?? [];
    const found: Omit<Rule, "matches">[] = [];
    for (const key of ["*", element.name, ...classes])
      for (const rule of rules.get(key) ?? [])
        if (rule.matches(element)) found.push(rule);
    if (style)
      found.push({ weight: IMPORTANT - 1, style: parseDeclarations(style) });
    if (found.length < 2) return found[0]?.style ?? NO_STYLE;
    found.sort((a, b) => a.weight - b.weight);
    return Object.assign({}, ...found.map((rule) => rule.style)) as Style;
  };
}
