import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { groupedBy } from "../transforms/values/collections.ts";
import { unexportedTypes } from "./support/declarations.ts";
import { ROOT } from "./support/workspace.ts";

it("no folder has more than 20 source files of its own", () => {
  const files = ["transforms", "models", "connectors", "pipelines"].flatMap((layer) =>
    readdirSync(join(ROOT, layer), { recursive: true }).map((file) => join(layer, file)),
  );
  const folders = groupedBy(
    files.filter((file) => file.endsWith(".ts")),
    dirname,
  );
  expect([...folders].flatMap(([folder, own]) => (own.length > 20 ? folder : []))).toEqual([]);
});

const entries = Object.entries(JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8")).exports);

it.each(entries.filter(([, { types }]) => types))(
  "%s exports every type in its signatures",
  (_, { types }) => {
    expect(unexportedTypes(join(ROOT, types))).toEqual([]);
  },
);
