import { join } from "node:path";
import type { Study, StudyTable } from "../../transforms/outputs/study.ts";
import { replaceFile, writeWhole } from "../files/files.ts";
import { type Field, tableWriter } from "../tables/write.ts";

/** A CSV file for each table, and an SVG file for each figure. */
export async function writeStudy(folder: string, study: Study): Promise<void> {
  for (const { name, rows } of study.tables) await writeCsv(join(folder, `${study.name}-${name}.csv`), rows);
  await writeFigures(folder, study);
}

export async function writeFigures(folder: string, { name, figures }: Study): Promise<void> {
  const { svgOf } = await import("./figures.ts");
  for (const figure of figures) await writeWhole(join(folder, `${name}-${figure.name}.svg`), [svgOf(figure)]);
}

export function writeCsv(path: string, rows: StudyTable["rows"]): Promise<void> {
  const fields = Object.keys(rows[0]).map(
    (name): Field => ({
      name,
      type: rows.some((row) => typeof row[name] === "string") ? "string" : "number",
      description: "",
    }),
  );
  return replaceFile(path, (temporary) => {
    const table = tableWriter(temporary, "csv", fields, { forExcel: true });
    table.write(rows);
    table.close();
  });
}
