/** A document as one row of a table, for exports and builds alike. */
import { documentBatches, type StoredDocument } from "../../connectors/store/documents/documents.ts";
import { replacements } from "../../connectors/store/documents/successions.ts";
import { withdrawalsIn } from "../../connectors/store/documents/withdrawals.ts";
import { gradesIn } from "../../connectors/store/labels/grades.ts";
import type { Store } from "../../connectors/store/store.ts";
import { ROWS_PER_BATCH } from "../../connectors/tables/write.ts";
import { textOf } from "../../transforms/features/encoder.ts";
import type { Feature, FeatureContext } from "../../transforms/features/feature.ts";
import { featureReader } from "../../transforms/features/features.ts";
import { type GradeEvidence, settledGrades } from "../../transforms/grades/grades.ts";
import {
  DOCUMENT_FIELDS,
  type Field,
  GRADE_FIELDS,
  type RowLayout,
} from "../../transforms/records/fields.ts";
import { type Features, hasView, LEGISLATION, type View } from "../../transforms/records/records.ts";
import { splitLemmas } from "../../transforms/text/lemmas.ts";
import type { Period } from "../../transforms/values/period.ts";
import type { Reporter } from "../runtime/reporter.ts";

export interface RowSettings {
  layout: RowLayout;
  view: View;
  context: FeatureContext;
  ownFeatures?: readonly Feature[];
  /** Features to leave out, such as the signal that the labels come from. */
  without: readonly string[];
  /** Only JSON Lines has them. */
  withLemmas: boolean;
  isPositive(id: string): boolean;
}

export type DocumentCells = Record<string, unknown> & { features: Features };

export interface DocumentTable {
  fields: readonly Field[];
  /** The standing grades, each under the id of the document that now counts. */
  grades: GradeEvidence[];
  /** By year and id, without drafts that were replaced. */
  batches(period?: Period, reporter?: Reporter): Generator<StoredDocument[]>;
  /** As JSON Lines a row is in the corpus form, so it can be ingested or handed to another learner. */
  rowOf(document: StoredDocument): DocumentCells;
}

export function layoutFor(collection: string): RowLayout {
  return collection === LEGISLATION ? "instrument" : "corpus";
}

export function documentTable(store: Store, collection: string, settings: RowSettings): DocumentTable {
  const { layout, view, without, withLemmas, isPositive } = settings;
  const replaced = replacements(store, collection);
  const withdrawals = withdrawalsIn(store, collection);
  const grades = gradesIn(store, collection).map((row) => ({ ...row, id: replaced.get(row.id) ?? row.id }));
  const settled = settledGrades(grades);
  const readFeatures = featureReader(settings.context, settings.ownFeatures);

  const rowOf = (document: StoredDocument): DocumentCells => {
    const { id, year, date, facts } = document;
    const title = facts.title ?? null;
    const positive = isPositive(id);
    const isKnown = hasView(document, view);
    const text = isKnown ? (facts[view === "full" ? "note" : "summary"] ?? null) : null;
    const features = readFeatures(document, view);
    for (const name of without) if (name in features) delete features[name];
    const row: DocumentCells =
      layout === "corpus"
        ? { id, year, date, title, positive, link: document.link ?? null, text, features }
        : {
            id,
            year,
            date,
            title,
            positive,
            withdrawn: withdrawals.has(id),
            laid: facts.laid ?? null,
            inForce: facts.inForce ?? null,
            subjects: facts.subjects?.join("; ") ?? null,
            departments: facts.departments?.join("; ") ?? null,
            enablingActs: facts.enablingActs?.map((act) => act.title).join("; ") ?? null,
            words: facts.words ?? null,
            view: document.view,
            text,
            features,
          };
    if (grades.length > 0) {
      row.grade = settled.get(id)?.grade ?? null;
      row.area = settled.get(id)?.area ?? null;
    }
    if (withLemmas) row.lemmas = isKnown ? splitLemmas(textOf(document, view)) : [];
    return row;
  };

  return {
    fields: [...DOCUMENT_FIELDS[layout], ...(grades.length > 0 ? GRADE_FIELDS : [])],
    grades,
    rowOf,
    *batches(period, reporter) {
      let rows = 0;
      for (const batch of documentBatches(store, collection, period, ROWS_PER_BATCH)) {
        yield batch.filter(({ id }) => !replaced.has(id));
        rows += batch.length;
        reporter?.progress("Writing rows", rows);
      }
    },
  };
}
