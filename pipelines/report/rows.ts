/** The report's entries: each ranked document, with its description and the firms that cite it. */
import { documentById, type StoredDocument } from "../../connectors/store/documents/documents.ts";
import type { Evidence } from "../../transforms/records/records.ts";
import { describeRow, unlessEmpty } from "../../transforms/report/describe-row.ts";
import type { ReportRow } from "../../transforms/report/row.ts";
import { groupedBy } from "../../transforms/values/collections.ts";
import { markReason } from "../digest/entries.ts";
import type { MarkedScorer } from "../grades/marked-scorer.ts";
import type { LabelOptions } from "../labels/positives.ts";
import { loadFirms } from "../labels/raters.ts";
import type { Ranked } from "../learning/score.ts";
import type { Subject } from "../studies/subject.ts";

interface Reasons {
  labels: LabelOptions;
  evidence: readonly Evidence[];
  /** The mark that moved a document, if one did. */
  movedBy: MarkedScorer["movedBy"];
}

export function rowsOf(
  { store, collection }: Subject,
  ranked: readonly Ranked[],
  { labels, evidence, movedBy }: Reasons,
): ReportRow[] {
  const evidenceById = groupedBy(evidence, ({ id }) => id);
  const names = new Map(loadFirms(store, labels).map(({ fid, names }) => [fid, names[0]]));
  return ranked.map(({ id, score, significant, areas }) => {
    const document = documentById(store, collection, id) as StoredDocument;
    return Object.assign(describeRow(document, areas, markReason(id, movedBy(document))), {
      score: score.toFixed(2),
      significant: significant || undefined,
      firms: unlessEmpty(citingFirms(evidenceById.get(id) ?? [], names)),
    });
  });
}

function citingFirms(
  evidence: readonly Evidence[],
  names: ReadonlyMap<string, string>,
): NonNullable<ReportRow["firms"]> {
  return [...groupedBy(evidence, ({ rater }) => rater)].flatMap(([rater, [{ url, context }]]) => {
    if (rater === null) return [];
    const link = url && /^https?:\/\//i.test(url) ? url : undefined;
    return { text: names.get(rater) ?? rater, link, quote: context ?? undefined };
  });
}
