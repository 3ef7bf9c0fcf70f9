/** The evidence that a rater's pages have given. */
import { LEGISLATION } from "../../../transforms/records/records.ts";
import type {
  EvidenceChanges,
  StandingEvidence,
  WebEvidence,
} from "../../../transforms/web/evidence-changes.ts";
import { keyOf } from "../documents/documents.ts";
import type { Store } from "../store.ts";
import { addLabel, WEB_SOURCE, withdrawLabel } from "./labels.ts";

/** In every label set. */
export function standingEvidenceOf(store: Store, rater: string): StandingEvidence[] {
  return store.all(
    `SELECT labels.rowid AS key, label_set AS "set", documents.id, url, labels.date, ifnull(context, '') AS context
     FROM labels CROSS JOIN documents ON documents.key = document
     WHERE rater = ? AND url IS NOT NULL AND source = ? AND withdrawn_in_run IS NULL`,
    rater,
    WEB_SOURCE,
  );
}

/** Rows are never altered, so a new date is a withdrawal and a new row. */
export function changeEvidence(
  store: Store,
  run: number,
  rater: string,
  set: string,
  { added, withdrawn, redated }: EvidenceChanges,
): void {
  const add = (into: string, { id, url, date, context }: WebEvidence): boolean =>
    addLabel(store, run, keyOf(store, LEGISLATION, id) as number, into, {
      rater,
      source: WEB_SOURCE,
      date,
      signal: null,
      url,
      context,
    });
  if (added.length + withdrawn.length + redated.length === 0) return;
  store.transaction(() => {
    for (const { key } of [...withdrawn, ...redated]) withdrawLabel(store, run, key);
    for (const evidence of redated) add(evidence.set, evidence);
    for (const evidence of added) add(set, evidence);
  });
}
