/** The data files of a build. */
import {
  type PackageTable,
  type Resource,
  writeTableResources,
  writeTextResource,
} from "../../connectors/outputs/data-package.ts";
import { type MatrixLines, matrixMarket } from "../../connectors/outputs/matrix-market.ts";
import { countDocuments } from "../../connectors/store/documents/documents.ts";
import type { Store } from "../../connectors/store/store.ts";
import { type RowBatches, TABLE_FORMATS } from "../../connectors/tables/write.ts";
import type { ActTopics } from "../../transforms/features/act-topics.ts";
import { columnName, columnsOf, type Encoder } from "../../transforms/features/encoder.ts";
import {
  EVIDENCE_FIELDS,
  type Field,
  GRADE_EVIDENCE_FIELDS,
  type RowLayout,
  SPLIT_FIELD,
  TOPIC_FIELDS,
  VOCABULARY_FIELDS,
} from "../../transforms/records/fields.ts";
import { distinct } from "../../transforms/values/collections.ts";
import type { TrainingData } from "../learning/training-data.ts";
import type { Reporter } from "../runtime/reporter.ts";
import { alongside } from "./alongside.ts";
import { countFeatures, type FeatureCounts } from "./codebook.ts";
import { documentTable } from "./document-row.ts";
import { matrixRows } from "./matrix-rows.ts";

export interface Contents {
  store: Store;
  collection: string;
  layout: RowLayout;
  data: TrainingData;
  encoder: Encoder;
  actTopics: ActTopics;
  threads?: number;
  reporter?: Reporter;
  signal?: AbortSignal;
}

const DOCUMENTS: Readonly<Record<RowLayout, string>> = {
  instrument:
    "One row for each document, by year and id. JSON Lines adds `lemmas`, and `facts` and `form` for loading into a store.",
  corpus: "One row for each document, by year and id. JSON Lines adds `lemmas`.",
};
const EVIDENCE = table(
  "evidence",
  EVIDENCE_FIELDS,
  "The evidence behind `positive`, without that from firms that are not raters.",
);
const GRADES = table("grades", GRADE_EVIDENCE_FIELDS, "The grades and marks behind `grade` and `area`.");
const VOCABULARY = table(
  "vocabulary",
  VOCABULARY_FIELDS,
  "One row for each column of the matrix, in order. It comes from the training rows alone.",
);
const TOPICS: PackageTable = {
  ...table(
    "act-topics",
    TOPIC_FIELDS,
    "The known topics of Acts that the full view's features were made with.",
  ),
  formats: ["csv"],
};
const MATRIX =
  "Term counts and binary categories, in Matrix Market form. Its rows are those of `instruments`; one that lacks the view is empty.";

/** Also counts a corpus's features, for its codebook. */
export async function writeContents(
  folder: string,
  contents: Contents,
): Promise<{ resources: Resource[]; features: FeatureCounts }> {
  const { store, collection, layout, data, encoder, actTopics, threads, reporter, signal } = contents;
  const { view, context, positives, testPositives } = data;
  const splits = new Map<string, string>();
  for (const split of ["train", "test"] as const) for (const { id } of data[split]) splits.set(id, split);
  const documents = documentTable(store, collection, {
    layout,
    view,
    context,
    without: positives.signals,
    withLemmas: true,
    isPositive: (id) => (splits.get(id) === "test" ? testPositives : positives).ids.has(id),
  });

  const matrix: MatrixLines[] = [];
  const features: FeatureCounts = new Map();
  async function* rows(): AsyncGenerator<object[]> {
    const encoded = alongside(documents.batches(undefined, reporter), {
      rows: countDocuments(store, collection),
      runHere: (task) => matrixRows(encoder, task),
      elsewhere: { worker: new URL("./matrix-worker.ts", import.meta.url), workerData: encoder },
      threads,
      signal,
    });
    for await (const [batch, lines] of encoded) {
      matrix.push(lines);
      yield batch.map((document) => {
        const row = documents.rowOf(document);
        row.split = splits.get(document.id) ?? null;
        if (layout === "corpus") countFeatures(features, row.features);
        else Object.assign(row, { form: document.form, facts: document.facts });
        return row;
      });
    }
  }

  const vocabulary = columnsOf(encoder).map(({ block, column }) => ({
    block,
    feature: columnName(encoder, block, column),
  }));
  const topics = Object.keys(actTopics)
    .sort()
    .map((act) => ({ act, topic: actTopics[act] }));
  const tables: [PackageTable, RowBatches][] = [
    [table("instruments", [...documents.fields, SPLIT_FIELD], DOCUMENTS[layout]), rows()],
    [EVIDENCE, [inFixedOrder(testPositives.evidence, EVIDENCE_FIELDS)]],
    [VOCABULARY, [vocabulary]],
  ];
  if (documents.grades.length > 0)
    tables.push([GRADES, [inFixedOrder(documents.grades, GRADE_EVIDENCE_FIELDS, { keepsRepeats: true })]]);
  if (view === "full") tables.push([TOPICS, [topics]]);

  const resources: Resource[] = [];
  for (const [description, batches] of tables)
    resources.push(...(await writeTableResources(folder, description, batches, signal)));
  resources.push(
    await writeTextResource(folder, "matrix.mtx", MATRIX, matrixMarket(matrix, vocabulary.length)),
  );
  return { resources, features };
}

function table(name: string, fields: readonly Field[], description: string): PackageTable {
  return { name, description, fields, formats: TABLE_FORMATS };
}

/** Only the fields, in an order that owes nothing to the order of import. */
function inFixedOrder(
  rows: readonly object[],
  fields: readonly Field[],
  { keepsRepeats = false }: { keepsRepeats?: boolean } = {},
): object[] {
  const names = fields.map(({ name }) => name);
  const lines = rows.map((row) => JSON.stringify(row, names));
  return (keepsRepeats ? lines : distinct(lines)).sort().map((line) => JSON.parse(line));
}
