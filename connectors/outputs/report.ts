import { readFileSync } from "node:fs";
import { type PageContent, pageOf } from "../../transforms/report/page.ts";
import { packageFile, writeWhole } from "../files/files.ts";

export async function writeReport(path: string, content: PageContent): Promise<void> {
  const css = readFileSync(packageFile("data", "report.css"), "utf8");
  // The charting library takes half a second to load.
  const hasFigures = content.studies.some(({ figures }) => figures.length > 0);
  const svgOf = hasFigures ? (await import("./figures.ts")).svgOf : (): string => "";
  await writeWhole(path, [pageOf(content, { css, svgOf })]);
}
