/** The files that describe a coding scheme. */

import { type Dimension, labelsWritten } from "../../transforms/provisions/codebook.ts";
import { compilePatterns, type Pattern } from "../../transforms/provisions/patterns.ts";
import { cleanCell } from "../../transforms/tables/cells.ts";
import { nameKey, tidy } from "../../transforms/text/text.ts";
import { distinct, groupedBy } from "../../transforms/values/collections.ts";
import { SiglegError } from "../../transforms/values/errors.ts";
import { decodeText } from "../files/decode.ts";
import { aboutFile, packageFile, readWithin } from "../files/files.ts";
import { readTable } from "./read.ts";

/** `example` names the one that ships. */
export async function readCodebook(given: string): Promise<Dimension[]> {
  const path = given === "example" ? packageFile("data", "codebook-example.tsv") : given;
  const { rows } = await readTable(
    path,
    {
      dimension: { names: ["dimension", "variable"], required: true },
      label: { names: ["label", "value", "category"], required: true },
      code: { names: ["code"] },
      kind: { names: ["kind", "type"] },
      keywords: { names: ["keywords"] },
    },
    { verbatim: true },
  );
  for (const { cells } of rows) {
    // A label may be "NA" or a dash, which elsewhere mean an empty cell.
    for (const name of ["dimension", "code", "kind", "keywords"] as const)
      cells[name] = cleanCell(cells[name]);
    cells.label = tidy(cells.label);
  }
  const unnamed = rows.find(({ cells }) => !cells.dimension || !cells.label);
  if (unnamed || rows.length === 0)
    throw new SiglegError("BAD_INPUT", `${path}, line ${unnamed?.line ?? 2}: give a dimension and a label`);
  return [...groupedBy(rows, ({ cells }) => nameKey(cells.dimension)).values()].map((own) => {
    const { line, cells } = own.find((row) => row.cells.kind) ?? own[0];
    const usual = /^relevan/i.test(cells.dimension) ? "binary" : "single";
    const kind = (["binary", "single", "multi"] as const).find((known) =>
      nameKey(cells.kind || usual).startsWith(known),
    );
    if (!kind)
      throw new SiglegError(
        "BAD_INPUT",
        `${path}, line ${line}: "${cells.kind}" is not binary, single or multi`,
      );
    const labels = own.map(({ cells: { label, code, keywords } }) => ({
      name: label,
      code: code || undefined,
      keywords: labelsWritten(keywords),
    }));
    return { name: cells.dimension, kind, labels };
  });
}

/** One regular expression to a line. It is no table, since commas and bars belong to the expressions. */
export function readPatterns(path: string): Promise<Pattern[]> {
  return aboutFile(path, () => {
    const lines = decodeText(readWithin(path, "a file of settings")).split(/[\r\n]+/);
    return compilePatterns(
      distinct(lines.map((line) => line.trim()).filter((line) => line && !line.startsWith("#"))),
    );
  });
}
