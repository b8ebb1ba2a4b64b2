import { Linter } from "eslint";
import { expect, test } from "vitest";
import { importDirection } from "./import-direction.js";
import { noCycle } from "./no-cycle.js";
import { projectFile } from "./run.js";

const config = {
  files: ["**/*.ts"],
  plugins: { dogear: { rules: { importDirection, noCycle } } },
  rules: { "dogear/importDirection": 2, "dogear/noCycle": 2 },
};

test.for([
  ["server/money/new.ts", "../core/errors.ts", []],
  ["server/money/new.ts", "../http/app.ts", ["upward"]],
  ["server/core/errors.ts", "./actor.ts", ["cycle"]],
])("%s importing %s gives %j", ([file, name, problems]) => {
  const found = new Linter().verify(
    `import "${name}";`,
    config,
    projectFile(file),
  );
  expect(found.map(({ messageId }) => messageId)).toEqual(problems);
});
