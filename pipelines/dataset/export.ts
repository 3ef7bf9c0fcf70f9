import { extname } from "node:path";
import { replaceFile } from "../../connectors/files/files.ts";
import { documentBatches, documentsIn } from "../../connectors/store/documents/documents.ts";
import { replacements } from "../../connectors/store/documents/successions.ts";
import { withdrawalsIn } from "../../connectors/store/documents/withdrawals.ts";
import { type Field, openTable, TABLE_FORMATS } from "../../connectors/tables/write.ts";
import type { View } from "../../transforms/records/records.ts";
import { UsageError } from "../../transforms/values/errors.ts";
import { parsePeriod } from "../../transforms/values/period.ts";
import { type LabelOptions, loadPositives } from "../labels/positives.ts";
import { contextOf, type ModelCard, probabilityOf } from "../learning/model-card.ts";
import { contextFor, deepestView } from "../learning/population.ts";
import { chooseScorer, STARTER, scorersFor, whyUnscored } from "../learning/scorer.ts";
import { type CutOptions, withCut } from "../learning/with-cut.ts";
import { type CollectionOptions, chooseCollection, reading } from "../runtime/job.ts";
import { DOCUMENT_FIELDS, ROWS_PER_BATCH, rowMaker } from "./document-row.ts";

export interface ExportOptions extends CollectionOptions, LabelOptions, CutOptions {
  /** Whose scores. Default: the newest model. */
  model?: string;
  years?: string;
  /** Whose text and features. Default: the model's, or the deepest that covers 95%. */
  view?: View;
  actTopics?: string;
}

export interface ExportResult {
  out: string;
  rows: number;
  view: View;
  model: string | null;
}

const SCORE_FIELDS: readonly Field[] = [
  { name: "score", type: "number", description: "Empty where the model cannot score it." },
  { name: "significant", type: "boolean", description: "True if the score reaches the cut-off." },
  {
    name: "probability",
    type: "number",
    description: "The chance of being a positive, where the model is a ranker.",
  },
  { name: "probabilityLow", type: "number", description: "The lower end of its 95% interval." },
  { name: "probabilityHigh", type: "number", description: "The upper end." },
];
const UNSCORED: object = Object.fromEntries(SCORE_FIELDS.map(({ name }) => [name, null]));
/** So that the scores stand beside the title in a spreadsheet. */
const FIELDS: readonly Field[] = DOCUMENT_FIELDS.flatMap((field) =>
  field.name === "title" ? [field, ...SCORE_FIELDS] : field,
);

/** Writes the documents with their features, labels and scores, as `.csv`, `.jsonl` or `.parquet`. */
export async function exportDocuments(out: string, options: ExportOptions = {}): Promise<ExportResult> {
  const format = TABLE_FORMATS.find((ending) => `.${ending}` === extname(out).toLowerCase());
  if (!format) throw new UsageError(`${out} must end in .csv, .jsonl or .parquet.`);
  const period = options.years === undefined ? undefined : parsePeriod(options.years);
  return reading(options, async (store) => {
    const collection = chooseCollection(store, options);
    const replaced = replacements(store, collection);
    const chosen =
      options.model === undefined
        ? scorersFor(store, collection).at(0)
        : chooseScorer(store, collection, options.model);
    const scorer = chosen && withCut(chosen, options);
    const isOwnModel =
      scorer !== undefined &&
      scorer.card.name !== STARTER &&
      (options.view ?? scorer.card.view) === scorer.card.view;
    const population = isOwnModel
      ? []
      : documentsIn(store, collection, period).filter(({ facts }) => facts.hasXml !== false);
    const view = isOwnModel ? scorer.card.view : (options.view ?? deepestView(population));
    const context =
      (isOwnModel && contextOf(scorer.model())) || (await contextFor(population, view, options.actTopics));
    const { ids, signals } = loadPositives(store, collection, options);
    const rowOf = rowMaker({
      view,
      context,
      without: signals,
      isPositive: ({ id }) => ids.has(id),
      withdrawals: withdrawalsIn(store, collection),
    });

    let rows = 0;
    await replaceFile(out, (temporary) => {
      const table = openTable(temporary, format, FIELDS, { forExcel: true });
      for (const batch of documentBatches(store, collection, period, ROWS_PER_BATCH)) {
        const documents = batch.filter(({ id }) => !replaced.has(id));
        const scorable = scorer ? documents.filter((document) => !whyUnscored(document, scorer.card)) : [];
        const verdicts = new Map(
          scorer?.scores(scorable).map((score, row) => [scorable[row], scoreCells(scorer.card, score)]),
        );
        table.write(
          documents.map((document) => Object.assign(rowOf(document), verdicts.get(document) ?? UNSCORED)),
        );
        rows += documents.length;
        options.reporter?.progress("Writing rows", rows);
      }
      table.close();
    });
    return { out, rows, view, model: scorer?.card.name ?? null };
  });
}

function scoreCells(card: ModelCard, score: number): object {
  const { estimate = null, low = null, high = null } = probabilityOf(card, score) ?? {};
  return {
    score,
    significant: score >= card.cutoff,
    probability: estimate,
    probabilityLow: low,
    probabilityHigh: high,
  };
}
