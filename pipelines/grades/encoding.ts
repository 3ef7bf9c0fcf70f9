/** Documents as the rows that the graded model reads. */
import type { GradedRows } from "../../models/learners/graded/graded.ts";
import {
  type CategoryColumn,
  encodeCategories,
  fitCategories,
} from "../../transforms/features/categories.ts";
import type { Feature, FeatureValues } from "../../transforms/features/feature.ts";
import { featureReader, NO_CONTEXT } from "../../transforms/features/features.ts";
import { KeyTable } from "../../transforms/grades/key-table.ts";
import { encodeBlock, fitLexicon, IDF_STEPS, type Lexicon } from "../../transforms/grades/lexicon.ts";
import { byTermBlock, type Passage, passageOf, type TermBlock } from "../../transforms/grades/terms.ts";
import { ROLES } from "../../transforms/grades/title-form.ts";
import type { SparseMatrix } from "../../transforms/matrix/sparse.ts";
import type { LemmatisedDocument, View } from "../../transforms/records/records.ts";
import type { TrainSettings } from "../learning/settings.ts";

export interface GradedEncoder {
  view: View;
  lexicons: Record<TermBlock, Lexicon>;
  /** A corpus's features, and the user's own. */
  categories: CategoryColumn[];
}

interface Encoded {
  passages: Passage[];
  rows: GradedRows;
}

/** Encodes documents that the encoder was not fitted on. */
export interface Encoding {
  encode(documents: readonly LemmatisedDocument[]): Encoded;
  /** A term's column, or `ABSENT`. */
  columnOf(block: TermBlock, key: number): number;
  /** A term's inverse document frequency in the training rows. */
  rarity(key: number): number;
}

/** For a term that it does not know. */
const RAREST = 10 * IDF_STEPS;

export function fitGradedEncoder(
  documents: readonly LemmatisedDocument[],
  { view, features, without }: Pick<TrainSettings, "features" | "without"> & { view: View },
  ownFeatures: readonly Feature[],
): { encoder: GradedEncoder; rows: GradedRows } {
  const passages = documents.map((document) => passageOf(document, textOf(document, view)));
  const isUsed = (block: TermBlock): boolean => features !== (block === "form" ? "text" : "categories");
  const blank = Array<Passage>(passages.length).fill({ words: new Int32Array(), titleLength: 0 });
  const fitted = byTermBlock((block) => fitLexicon(block, isUsed(block) ? passages : blank));
  const values = featureValues(documents, view, ownFeatures);
  const categories = fitCategories(values).filter(
    ({ feature }) => features !== "text" && !without.includes(feature),
  );
  return {
    encoder: { view, lexicons: byTermBlock((block) => fitted[block].lexicon), categories },
    rows: rowsOf(passages, (block) => fitted[block].rows, encodeCategories(categories, values)),
  };
}

export function encodingOf(
  { view, lexicons, categories }: GradedEncoder,
  ownFeatures: readonly Feature[],
): Encoding {
  const tables = byTermBlock((block) => new KeyTable(lexicons[block].keys));
  return {
    columnOf: (block, key) => tables[block].find(key),
    rarity: (key) => (lexicons.text.idf[tables.text.find(key)] ?? RAREST) / IDF_STEPS,
    encode(documents: readonly LemmatisedDocument[]): Encoded {
      const passages = documents.map((document) => passageOf(document, textOf(document, view)));
      const rows = rowsOf(
        passages,
        (block) => encodeBlock(block, passages, lexicons[block], tables[block]),
        encodeCategories(categories, featureValues(documents, view, ownFeatures)),
      );
      return { passages, rows };
    },
  };
}

/** Joined lemmas, empty for a bare title. */
export function textOf({ lemmas }: LemmatisedDocument, view: View): string {
  return (view === "full" && lemmas.note) || lemmas.summary;
}

/** The features that ship are left out: a title's form says the same, or the starter's grades lack them. */
function featureValues(
  documents: readonly LemmatisedDocument[],
  view: View,
  ownFeatures: readonly Feature[],
): FeatureValues[] {
  if (ownFeatures.length === 0) return documents.map(({ features = {} }) => features);
  const read = featureReader(NO_CONTEXT, ownFeatures);
  return documents.map((document) => read({ ...document, features: document.features ?? {} }, view));
}

function rowsOf(
  passages: readonly Passage[],
  termRows: (block: TermBlock) => SparseMatrix,
  categories: SparseMatrix,
): GradedRows {
  return {
    blocks: { ...byTermBlock(termRows), categories },
    roles: Uint8Array.from(passages, ({ form }) => (form ? ROLES.indexOf(form.role) : 0)),
    roleCount: ROLES.length,
    hasText: Uint8Array.from(passages, ({ words, titleLength }) => Number(words.length > titleLength)),
  };
}
