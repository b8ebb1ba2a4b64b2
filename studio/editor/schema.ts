import { type Extensions, Mark, Node } from "@tiptap/core";
import { UndoRedo } from "@tiptap/extensions";
import { pictureUrl } from "../api/call.ts";

const TAGS: Record<string, string> = {
  heading: "h2",
  quote: "blockquote",
  note: "aside",
};

/** An attribute that survives a cut and paste, as JSON in a data attribute. */
function kept(name: string, usual: unknown = null, keepOnSplit = true) {
  const attribute = `data-${name.toLowerCase()}`;
  return {
    [name]: {
      default: usual,
      keepOnSplit,
      renderHTML: (attrs: Record<string, unknown>) =>
        attrs[name] === usual
          ? {}
          : { [attribute]: JSON.stringify(attrs[name]) },
      parseHTML(element: HTMLElement): unknown {
        try {
          return JSON.parse(element.getAttribute(attribute) ?? "");
        } catch {
          return null;
        }
      },
    },
  };
}

const paragraph = Node.create({
  name: "paragraph",
  group: "block",
  content: "inline*",
  priority: 1000,
  addAttributes: () => ({
    ...kept("kind", "paragraph", false),
    ...kept("centered"),
    ...kept("inset"),
    ...kept("item", null, false),
    ...kept("widths", null, false),
    ...kept("isRow", null, false),
    ...kept("noteId", null, false),
  }),
  parseHTML: () => [
    { tag: "p" },
    { tag: "aside" },
    { tag: "blockquote", attrs: { kind: "quote" } },
    { tag: "h1, h2, h3, h4, h5, h6", attrs: { kind: "heading" } },
  ],
  renderHTML: ({ node, HTMLAttributes }) => [
    TAGS[node.attrs.kind as string] ?? "p",
    HTMLAttributes,
    0,
  ],
});

const picture = Node.create({
  name: "picture",
  group: "block",
  atom: true,
  draggable: true,
  addAttributes: () => ({
    ...kept("file"),
    ...kept("alt", ""),
    ...kept("width"),
    ...kept("height"),
  }),
  parseHTML: () => [{ tag: "img[data-file]" }],
  renderHTML({ node, HTMLAttributes }) {
    const { file, ...shown } = node.attrs as { file: string };
    return ["img", { ...HTMLAttributes, ...shown, src: pictureUrl(file) }];
  },
});

const sceneBreak = Node.create({
  name: "sceneBreak",
  group: "block",
  parseHTML: () => [{ tag: "hr" }],
  renderHTML: () => ["hr"],
});

const lineBreak = Node.create({
  name: "lineBreak",
  group: "inline",
  inline: true,
  selectable: false,
  linebreakReplacement: true,
  parseHTML: () => [{ tag: "br" }],
  renderHTML: () => ["br"],
  renderText: () => "\n",
  addKeyboardShortcuts: () => ({
    "Shift-Enter": ({ editor }) =>
      editor.commands.insertContent({ type: "lineBreak" }),
  }),
});

const cellBreak = Node.create({
  name: "cellBreak",
  group: "inline",
  inline: true,
  parseHTML: () => [{ tag: "span.cell" }],
  renderHTML: () => ["span", { class: "cell" }],
  renderText: () => "\t",
});

function style(name: string, selector: string, key?: string) {
  return Mark.create({
    name,
    parseHTML: () => [{ tag: selector }],
    renderHTML: () => [name, 0],
    addKeyboardShortcuts: () =>
      key ? { [key]: ({ editor }) => editor.commands.toggleMark(name) } : {},
  });
}

function valued(name: string) {
  return Mark.create({
    name,
    inclusive: false,
    addAttributes: () => ({ ...kept("value"), ...kept("at") }),
    parseHTML: () => [{ tag: `span.${name}` }],
    renderHTML: ({ mark, HTMLAttributes }) => [
      "span",
      { ...HTMLAttributes, class: name, title: mark.attrs.value as string },
      0,
    ],
  });
}

/** A chapter's blocks and marks, and nothing else. */
export const EXTENSIONS: Extensions = [
  Node.create({ name: "doc", topNode: true, content: "block+" }),
  Node.create({ name: "text", group: "inline" }),
  ...[paragraph, picture, sceneBreak, lineBreak, cellBreak],
  ...["ruby", "link", "noteref"].map(valued),
  // Google Docs wraps all that is copied in a <b> that is not bold.
  style("strong", "strong, b:not([id^=docs-internal])", "Mod-b"),
  style("em", "em, i", "Mod-i"),
  style("u", "u", "Mod-u"),
  style("s", "s"),
  style("sup", "sup"),
  style("sub", "sub"),
  UndoRedo,
];
