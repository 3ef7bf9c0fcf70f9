/** Writes the data files of a build. */
import { extname, join } from "node:path";
import { checksumOf } from "../../connectors/files/checksums.ts";
import { writeWhole } from "../../connectors/files/files.ts";
import { matrixMarket } from "../../connectors/outputs/matrix-market.ts";
import { documentBatches, type StoredDocument } from "../../connectors/store/documents/documents.ts";
import { replacements } from "../../connectors/store/documents/successions.ts";
import { withdrawalsIn } from "../../connectors/store/documents/withdrawals.ts";
import type { Store } from "../../connectors/store/store.ts";
import { type Field, openTable, TABLE_FORMATS, type TableFormat } from "../../connectors/tables/write.ts";
import type { ActTopics } from "../../transforms/features/act-topics.ts";
import { columnName, columnsOf, type Encoder, encode } from "../../transforms/features/encoder.ts";
import { BLOCKS, type SparseMatrix, sideBySide } from "../../transforms/matrix/sparse.ts";
import { hasView, type LemmatisedDocument } from "../../transforms/records/records.ts";
import { distinct } from "../../transforms/values/collections.ts";
import type { TrainingData } from "../learning/training-data.ts";
import type { Reporter } from "../runtime/job.ts";
import { DOCUMENT_FIELDS, ROWS_PER_BATCH, rowMaker } from "./document-row.ts";
import type { Resource } from "./manifest.ts";

export interface Contents {
  store: Store;
  collection: string;
  data: TrainingData;
  encoder: Encoder;
  actTopics: ActTopics;
  reporter?: Reporter;
}

interface TableOfBuild {
  name: string;
  description: string;
  fields: readonly Field[];
  formats: readonly TableFormat[];
}

const INSTRUMENTS: TableOfBuild = {
  name: "instruments",
  description:
    "One row for each document, by year and id. JSON Lines adds `lemmas`, and `facts` and `form` for loading into a store.",
  fields: [
    ...DOCUMENT_FIELDS,
    {
      name: "split",
      type: "string",
      description: "train or test; empty if it is outside both periods or left out of them.",
    },
  ],
  formats: TABLE_FORMATS,
};
const EVIDENCE: TableOfBuild = {
  name: "evidence",
  description: "The evidence behind `positive`, without that from firms that are not raters.",
  fields: [
    { name: "id", type: "string", description: "The document that it is about." },
    {
      name: "rater",
      type: "string",
      description: "A firm ID or other rater. Evidence without one counts outright.",
    },
    { name: "source", type: "string", description: "The name of the table that gave it, or the web." },
    {
      name: "date",
      type: "date",
      description: "Its own date. Under a time limit, undated evidence has the day that it was first seen.",
    },
    { name: "url", type: "string", description: "The citing page." },
    { name: "context", type: "string", description: "The words around the citation." },
    {
      name: "signal",
      type: "string",
      description: "The feature that it amounts to, which is then left out.",
    },
  ],
  formats: TABLE_FORMATS,
};
const VOCABULARY: TableOfBuild = {
  name: "vocabulary",
  description: "One row for each column of the matrix, in order. It comes from the training rows alone.",
  fields: [
    { name: "block", type: "string", description: "text, title, opening, kind or categories." },
    {
      name: "feature",
      type: "string",
      description: "The term or category. A word in the kind block has its kind after it.",
    },
  ],
  formats: TABLE_FORMATS,
};
const TOPICS: TableOfBuild = {
  name: "act-topics",
  description: "The known topics of Acts that the full view's features were made with.",
  fields: [
    { name: "act", type: "string", description: "An Act's id, or its title in lower case." },
    { name: "topic", type: "string", description: "Its major topic." },
  ],
  formats: ["csv"],
};
const MATRIX =
  "Term counts and binary categories, in Matrix Market form. Its rows are those of `instruments`; one that lacks the view is empty.";

export async function writeContents(folder: string, contents: Contents): Promise<Resource[]> {
  const { data, encoder, actTopics } = contents;
  const matrices: SparseMatrix[] = [];
  const vocabulary = columnsOf(encoder).map(({ block, column }) => ({
    block,
    feature: columnName(encoder, block, column),
  }));
  const evidence = data.testPositives.evidence.map((row) =>
    JSON.stringify(
      row,
      EVIDENCE.fields.map(({ name }) => name),
    ),
  );
  const resources = [
    ...writeTable(
      folder,
      INSTRUMENTS,
      instrumentBatches(contents, (matrix) => matrices.push(matrix)),
    ),
    ...writeTable(folder, EVIDENCE, [
      distinct(evidence)
        .sort()
        .map((row) => JSON.parse(row)),
    ]),
    ...writeTable(folder, VOCABULARY, [vocabulary]),
    ...(data.view === "full"
      ? writeTable(folder, TOPICS, [
          Object.keys(actTopics)
            .sort()
            .map((act) => ({ act, topic: actTopics[act] })),
        ])
      : []),
  ];
  return [
    ...resources,
    await writeResource(folder, "matrix.mtx", MATRIX, matrixMarket(matrices, vocabulary.length)),
  ];
}

export async function writeResource(
  folder: string,
  path: string,
  description: string,
  text: Iterable<string>,
): Promise<Resource> {
  await writeWhole(join(folder, path), text);
  return resourceFor(folder, path, description);
}

function* instrumentBatches(
  { store, collection, data, encoder, reporter }: Contents,
  onMatrix: (matrix: SparseMatrix) => void,
): Generator<object[]> {
  const { view, context, positives, testPositives } = data;
  const replaced = replacements(store, collection);
  const splits = new Map(
    (["train", "test"] as const).flatMap((split) =>
      data[split].map(({ id }): [string, string] => [id, split]),
    ),
  );
  const isPositive = ({ id }: LemmatisedDocument): boolean =>
    (splits.get(id) === "test" ? testPositives : positives).ids.has(id);
  const rowOf = rowMaker({
    view,
    context,
    without: positives.signals,
    isPositive,
    withdrawals: withdrawalsIn(store, collection),
  });
  const blank = (document: StoredDocument): StoredDocument => ({
    ...document,
    facts: {},
    lemmas: { title: "", summary: "", note: "" },
  });
  let rows = 0;
  for (const batch of documentBatches(store, collection, undefined, ROWS_PER_BATCH)) {
    const documents = batch.filter(({ id }) => !replaced.has(id));
    const design = encode(
      encoder,
      documents.map((document) => (hasView(document, view) ? document : blank(document))),
    );
    onMatrix(sideBySide(BLOCKS.map((block) => design[block])));
    yield documents.map((document) =>
      Object.assign(rowOf(document), {
        split: splits.get(document.id) ?? null,
        form: document.form,
        facts: document.facts,
      }),
    );
    rows += documents.length;
    reporter?.progress("Writing rows", rows);
  }
}

function writeTable(
  folder: string,
  { name, description, fields, formats }: TableOfBuild,
  batches: Iterable<readonly object[]>,
): Resource[] {
  const writers = formats.map((format) => openTable(join(folder, `${name}.${format}`), format, fields));
  let rows = 0;
  for (const batch of batches) {
    for (const writer of writers) writer.write(batch);
    rows += batch.length;
  }
  for (const writer of writers) writer.close();
  return formats.map((format) => ({
    ...resourceFor(folder, `${name}.${format}`, description),
    rows,
    schema: format === "csv" ? { fields } : undefined,
  }));
}

function resourceFor(folder: string, path: string, description: string): Resource {
  const { bytes, sha256 } = checksumOf(join(folder, path));
  return {
    name: path.toLowerCase().replace(".", "-"),
    path,
    format: extname(path).slice(1),
    description,
    bytes,
    hash: `sha256:${sha256}`,
  };
}
