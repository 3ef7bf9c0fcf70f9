import { extname } from "node:path";
import { stringify } from "csv-stringify/sync";
import { writeWhole } from "../connectors/files.ts";
import { documentsIn } from "../connectors/store/documents.ts";
import { replacements } from "../connectors/store/successions.ts";
import { withdrawalsIn } from "../connectors/store/withdrawals.ts";
import { textOf } from "../transforms/encoder.ts";
import { UsageError } from "../transforms/errors.ts";
import { featureReader } from "../transforms/features.ts";
import { splitLemmas } from "../transforms/lemmas.ts";
import { parsePeriod } from "../transforms/period.ts";
import { type Features, hasView, type View } from "../transforms/records.ts";
import { type CollectionOptions, chooseCollection, reading } from "./job.ts";
import { type LabelOptions, loadPositives } from "./labels.ts";
import { contextFor, deepestView } from "./population.ts";
import { chooseScorer, STARTER, scorersFor, whyUnscored } from "./scorer.ts";

export interface ExportOptions extends CollectionOptions, LabelOptions {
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

/** The corpus form, so that an export can be ingested or handed to another learner. */
interface Row {
  id: string;
  year: number | null;
  date: string | null;
  title: string | null;
  text: string | null;
  positive: boolean;
  features: Features;
  lemmas: string[];
  score: number | null;
  significant: boolean | null;
  withdrawn: boolean;
}

const CSV_COLUMNS: readonly (keyof Row)[] = [
  "id",
  "year",
  "date",
  "title",
  "score",
  "significant",
  "positive",
  "withdrawn",
  "text",
  "features",
];

/** Writes the documents with their features, labels and scores, as `.jsonl` or `.csv`. */
export async function exportDocuments(out: string, options: ExportOptions = {}): Promise<ExportResult> {
  const format = extname(out).toLowerCase();
  if (format !== ".jsonl" && format !== ".csv") throw new UsageError(`${out} must end in .jsonl or .csv.`);
  const period = options.years === undefined ? undefined : parsePeriod(options.years);
  return reading(options, async (store) => {
    const collection = chooseCollection(store, options);
    const replaced = replacements(store, collection);
    const documents = documentsIn(store, collection, period, { prose: true }).filter(
      ({ id }) => !replaced.has(id),
    );
    const scorer =
      options.model === undefined
        ? scorersFor(store, collection).at(0)
        : chooseScorer(store, collection, options.model);
    const ownView = scorer?.card.name === STARTER ? undefined : scorer?.card.view;
    const view =
      options.view ?? ownView ?? deepestView(documents.filter(({ facts }) => facts.hasXml !== false));
    const context =
      scorer?.card.view === view
        ? scorer.model().encoder.context
        : await contextFor(documents, view, options.actTopics);
    const featuresOf = featureReader(context);
    const withdrawals = withdrawalsIn(store, collection);
    const positives = loadPositives(store, collection, options);
    const scorable = scorer ? documents.filter((document) => !whyUnscored(document, scorer.card)) : [];
    const scores = new Map(scorer?.scores(scorable).map((score, row) => [scorable[row], score]));

    function* rows(): Generator<Row> {
      for (const document of documents) {
        const { id, year, date, facts } = document;
        const score = scores.get(document) ?? null;
        const isKnown = hasView(document, view);
        yield {
          id,
          year,
          date,
          title: facts.title ?? null,
          text: isKnown ? (facts[view === "full" ? "note" : "summary"] ?? null) : null,
          positive: positives.ids.has(id),
          features: Object.fromEntries(
            Object.entries(featuresOf(document, view)).filter(([name]) => !positives.signals.includes(name)),
          ),
          lemmas: isKnown ? splitLemmas(textOf(document, view)) : [],
          score,
          significant: scorer && score !== null ? score >= scorer.card.cutoff : null,
          withdrawn: withdrawals.has(id),
        };
      }
    }
    await writeWhole(out, format === ".csv" ? asCsv(rows()) : asJsonLines(rows()));
    return { out, rows: documents.length, view, model: scorer?.card.name ?? null };
  });
}

function* asJsonLines(rows: Iterable<Row>): Generator<string> {
  for (const row of rows) yield `${JSON.stringify(row)}\n`;
}

function* asCsv(rows: Iterable<Row>): Generator<string> {
  // Excel needs the mark to read UTF-8.
  yield stringify([CSV_COLUMNS], { bom: true });
  for (const row of rows)
    yield stringify([CSV_COLUMNS.map((column) => row[column])], {
      escape_formulas: true,
      cast: { boolean: String },
    });
}
