/** The report's entries: each ranked document, with its description and the firms that cite it. */
import { documentById, type StoredDocument } from "../../connectors/store/documents/documents.ts";
import type { Evidence } from "../../transforms/records/records.ts";
import { describeRow, unlessEmpty } from "../../transforms/report/describe-row.ts";
import type { ReportRow } from "../../transforms/report/row.ts";
import { groupedBy } from "../../transforms/values/collections.ts";
import type { LabelOptions } from "../labels/positives.ts";
import { loadFirms } from "../labels/raters.ts";
import type { Ranked } from "../learning/score.ts";
import type { Subject } from "../studies/subject.ts";

export function rowsOf(
  { store, collection }: Subject,
  ranked: readonly Ranked[],
  labels: LabelOptions,
  evidence: readonly Evidence[],
): ReportRow[] {
  const evidenceById = groupedBy(evidence, ({ id }) => id);
  const names = new Map(loadFirms(store, labels).map(({ fid, names }) => [fid, names[0]]));
  return ranked.map(({ id, score, significant, areas }) => ({
    ...describeRow(documentById(store, collection, id) as StoredDocument),
    score: score.toFixed(2),
    significant: significant || undefined,
    areas: unlessEmpty(areas),
    firms: unlessEmpty(citingFirms(evidenceById.get(id) ?? [], names)),
  }));
}

function citingFirms(
  evidence: readonly Evidence[],
  names: ReadonlyMap<string, string>,
): NonNullable<ReportRow["firms"]> {
  return [...groupedBy(evidence, ({ rater }) => rater)].flatMap(([rater, [{ url, context }]]) => {
    if (rater === null) return [];
    const link = url && /^https?:\/\//i.test(url) ? url : undefined;
    return { name: names.get(rater) ?? rater, link, quote: context ?? undefined };
  });
}
