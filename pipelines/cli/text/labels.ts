import { counted, grouped } from "../../../transforms/text/text.ts";
import type { ExplainedFirm, ImportFirmsResult, ImportResult, ListedFirm } from "../../index.ts";
import { columns, paragraphs, titled } from "./layout.ts";
import { countsText, ledgerText } from "./ledger.ts";

export function importText({ read, added, unchanged, skipped, failed, withdrawn }: ImportResult): string {
  const summary = `Read ${counted(read, "row")}: ${countsText({ added, unchanged, "without an id": skipped, "matched nothing": failed })}.`;
  return withdrawn > 0 ? `Withdrew ${counted(withdrawn, "earlier row")}. ${summary}` : summary;
}

export function firmsImportText(result: ImportFirmsResult): string {
  return `${ledgerText(result, "listing")}\nThe store has ${counted(result.firms, "firm")}; ${grouped(result.raters)} of them rate.`;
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
