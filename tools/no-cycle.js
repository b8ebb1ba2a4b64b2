import { existsSync, readFileSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import ts from "typescript";
import { root } from "./run.js";

const importsByFile = new Map();

function sourceFile(from, name) {
  const file = resolve(dirname(from), name);
  return /^\..*\.tsx?$/.test(name) && existsSync(file) ? file : undefined;
}

function importsOf(file) {
  if (!importsByFile.has(file)) {
    const { importedFiles } = ts.preProcessFile(readFileSync(file, "utf8"));
    importsByFile.set(
      file,
      importedFiles.flatMap(({ fileName }) => sourceFile(file, fileName) ?? []),
    );
  }
  return importsByFile.get(file);
}

/** The files through which `from` imports `to`, if it does. */
function chain(from, to, seen) {
  if (from === to) return [to];
  if (seen.has(from)) return undefined;
  seen.add(from);
  for (const next of importsOf(from)) {
    const rest = chain(next, to, seen);
    if (rest) return [from, ...rest];
  }
}

/** An ESLint rule against cycles of files. Unlike the import plugin's, it counts type imports. */
export const noCycle = {
  meta: {
    type: "problem",
    messages: { cycle: "This import leads back here: {{files}}." },
  },
  create({ filename, report }) {
    const seen = new Set();
    function check({ source }) {
      const file = source?.value && sourceFile(filename, source.value);
      const cycle = file && chain(file, filename, seen);
      if (!cycle) return;
      const files = cycle.map((each) => relative(root, each)).join(" → ");
      report({ node: source, messageId: "cycle", data: { files } });
    }
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportAllDeclaration: check,
      ExportNamedDeclaration: check,
    };
  },
};
