import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { expect, it } from "vitest";
import { writeTableFile } from "../../../connectors/tables/write.ts";
import { workspace } from "../../support/workspace.ts";

it("writes CSV as csv-stringify does, with formulas kept as text", async () => {
  const text = fc.string({ unit: fc.constantFrom(..."a ,;\"'\r\n\t=+-@＝＋－＠é"), maxLength: 4 });
  const cell = fc.oneof(text, text, fc.double({ noNaN: true }), fc.boolean(), fc.constant(null));
  const rows = fc.sample(fc.record({ "=a": cell, "b,c": cell }), { seed: 1, numRuns: 3000 });
  const columns = ["=a", "b,c"];
  const space = workspace();
  await writeTableFile(
    space.path("a.csv"),
    "csv",
    columns.map((name) => ({ name, type: "string" })),
    [rows],
  );
  const cast = { boolean: (is) => (is ? "TRUE" : "FALSE") };
  expect(space.read("a.csv")).toBe(stringify(rows, { header: true, columns, escape_formulas: true, cast }));
});
