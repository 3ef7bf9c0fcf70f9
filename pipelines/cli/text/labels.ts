import { counted, grouped } from "../../../transforms/text/text.ts";
import type { ExplainedFirm, FileImportResult, ImportFirmsResult, ListedFirm } from "../../index.ts";
import { columns, paragraphs, titled } from "./layout.ts";
import { ledgerText } from "./ledger.ts";

export function importText(result: FileImportResult, noun = "row"): string {
  const withdrawn = result.withdrawn > 0 ? `\nWithdrew ${counted(result.withdrawn, `earlier ${noun}`)}.` : "";
  return ledgerText(result, noun) + withdrawn;
}

export function firmsImportText(result: ImportFirmsResult): string {
  return `${importText(result, "listing")}\nThe store has ${counted(result.firms, "firm")}; ${grouped(result.raters)} of them rate.`;
}

export function firmsText(firms: readonly ListedFirm[]): string {
  if (firms.length === 0) return 'No firms yet. Add some with "sigleg firms import FILE".';
  return columns(
    [
      ["ID", "Rater", "Websites", "Names"],
      ...firms.map(({ fid, rater, websites, names }) => [
        fid,
        rater ? "yes" : "no",
        websites.join(" "),
        names.join("; "),
      ]),
    ],
    "",
  );
}

export function explainedFirmsText(firms: readonly ExplainedFirm[]): string {
  return paragraphs(
    ...firms.map(({ fid, rater, decisions }) =>
      titled(
        `${fid} is ${rater ? "a" : "no"} rater`,
        decisions.map(({ year, source, name, website, because }) => [
          `${year}`,
          source,
          name,
          website ?? "",
          because,
        ]),
      ),
    ),
  );
}
