import { extname } from "node:path";
import {
  countDocuments,
  documentsIn,
  hasFullViews,
  type StoredDocument,
} from "../../connectors/store/documents/documents.ts";
import type { Store } from "../../connectors/store/store.ts";
import { TABLE_FORMATS, writeTableFile } from "../../connectors/tables/write.ts";
import type { FeatureContext } from "../../transforms/features/feature.ts";
import { SCORE_FIELDS } from "../../transforms/records/fields.ts";
import type { View } from "../../transforms/records/records.ts";
import { UsageError } from "../../transforms/values/errors.ts";
import { type Period, parsePeriod } from "../../transforms/values/period.ts";
import { type LabelOptions, loadPositives } from "../labels/positives.ts";
import { missingParts } from "../learning/load-model.ts";
import { probabilityOf } from "../learning/model-card.ts";
import { contextFor, deepestView } from "../learning/population.ts";
import { chooseScorer, type Scorer, STARTER, scorersFor, whyUnscored } from "../learning/scorer.ts";
import { type CutOptions, withCut } from "../learning/with-cut.ts";
import { type CollectionOptions, chooseCollection, reading } from "../runtime/job.ts";
import { alongside } from "./alongside.ts";
import { type DocumentCells, documentTable, layoutFor } from "./document-row.ts";

export interface ExportOptions extends CollectionOptions, LabelOptions, CutOptions {
  /** Whose scores. Default: the newest model. */
  model?: string;
  years?: string;
  /** Whose text and features. Default: the model's, or the deepest that covers 95%. */
  view?: View;
  actTopics?: string;
  threads?: number;
}

export interface ExportResult {
  out: string;
  rows: number;
  view: View;
  model: string | null;
}

const SCORE_WORKER = new URL("./score-worker.ts", import.meta.url);

/** Writes the documents with their features, labels and scores, as `.csv`, `.jsonl` or `.parquet`. */
export async function exportDocuments(out: string, options: ExportOptions = {}): Promise<ExportResult> {
  const format = TABLE_FORMATS.find((ending) => `.${ending}` === extname(out).toLowerCase());
  if (!format) throw new UsageError(`${out} must end in .csv, .jsonl or .parquet.`);
  const period = options.years === undefined ? undefined : parsePeriod(options.years);
  return reading(options, async (store) => {
    const collection = chooseCollection(store, options);
    const isScored = options.model !== undefined || scorersFor(store, collection).length > 0;
    const scorer = isScored ? withCut(chooseScorer(store, collection, options.model), options) : undefined;
    const { view, context } = await viewFor(store, collection, period, scorer, options);
    const { ids, signals } = loadPositives(store, collection, options);
    const table = documentTable(store, collection, {
      layout: layoutFor(collection),
      view,
      context,
      ownFeatures: options.parts?.features,
      without: signals,
      withLemmas: format === "jsonl",
      isPositive: (id) => ids.has(id),
    });
    async function* batches(): AsyncGenerator<object[]> {
      const isScorable = (document: StoredDocument): boolean =>
        scorer !== undefined && !whyUnscored(document, scorer.card);
      // The user's own parts are functions, which cannot be sent to another thread.
      const canBeSent = scorer !== undefined && !missingParts(scorer.card, {});
      const scored = alongside<ArrayLike<number>>(table.batches(period, options.reporter), {
        ...options,
        rows: countDocuments(store, collection, period),
        runHere: ({ documents }) => scorer?.scores(documents.filter(isScorable)) ?? [],
        elsewhere: canBeSent
          ? { worker: SCORE_WORKER, workerData: { card: scorer.card, body: scorer.body() } }
          : undefined,
      });
      for await (const [documents, scores] of scored) {
        let next = 0;
        yield documents.map((document) =>
          withScore(table.rowOf(document), isScorable(document) ? scores[next++] : undefined, scorer),
        );
      }
    }
    // The scores stand beside the title in a spreadsheet.
    const fields = table.fields.flatMap((field) =>
      field.name === "title" ? [field, ...SCORE_FIELDS] : field,
    );
    const rows = await writeTableFile(out, format, fields, batches(), {
      forExcel: true,
      signal: options.signal,
    });
    return { out, rows, view, model: scorer?.card.name ?? null };
  });
}

/** A model of the user's own lends its view and context, so that the features are the ones that it saw. */
async function viewFor(
  store: Store,
  collection: string,
  period: Period | undefined,
  scorer: Scorer | undefined,
  options: ExportOptions,
): Promise<{ view: View; context: FeatureContext }> {
  const own = scorer?.card.name === STARTER ? undefined : scorer;
  const chosen = options.view ?? own?.card.view;
  const context = own && chosen === own.card.view ? own.model().context : undefined;
  if (chosen && context) return { view: chosen, context };
  const population =
    chosen !== "listing" && hasFullViews(store, collection)
      ? documentsIn(store, collection, period).filter(({ facts }) => facts.hasXml !== false)
      : [];
  const view = chosen ?? deepestView(population);
  return { view, context: await contextFor(population, view, options.actTopics) };
}

function withScore(row: DocumentCells, score: number | undefined, scorer: Scorer | undefined): DocumentCells {
  const isScored = scorer !== undefined && score !== undefined;
  const probability = isScored ? probabilityOf(scorer.card, score) : null;
  row.score = score ?? null;
  row.significant = isScored ? score >= scorer.card.cutoff : null;
  row.probability = probability?.estimate ?? null;
  row.probabilityLow = probability?.low ?? null;
  row.probabilityHigh = probability?.high ?? null;
  return row;
}
