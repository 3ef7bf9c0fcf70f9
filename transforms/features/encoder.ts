/** Turns documents into matrices, by vocabularies and tables fitted on the training period alone. */

import {
  BLOCKS,
  type Block,
  byWordBlock,
  type Design,
  type FeatureSet,
  type SparseMatrix,
  type WordBlock,
  type Wording,
} from "../matrix/sparse.ts";
import { type Document, hasView, type LemmatisedDocument, type View } from "../records/records.ts";
import {
  fitTerms,
  type Passages,
  passagesOf,
  type TermChoice,
  termAt,
  termCounter,
  type Vocabulary,
} from "../text/ngrams.ts";
import { type CategoryColumn, encodeCategories, fitCategories } from "./categories.ts";
import { type Cause, featureCause, termCause } from "./effects.ts";
import type { Feature, FeatureContext, FeatureValues } from "./feature.ts";
import { FEATURES, featureReader } from "./features.ts";

export interface EncoderSettings {
  view: View;
  featureSet: FeatureSet;
  wording: Wording;
  /** Categorical features to keep from the learner. */
  without: readonly string[];
  /** The user's, beside those that ship. */
  ownFeatures?: readonly Feature[];
}

export interface Encoder extends Record<WordBlock, Vocabulary> {
  view: View;
  wording: Wording;
  context: FeatureContext;
  categories: CategoryColumn[];
}

export interface EncodedRows {
  design: Design;
  /** Each row's known features. */
  features: FeatureValues[];
}

/** An encoder, and the rows that it was fitted on. */
export interface Encoding extends EncodedRows {
  encoder: Encoder;
}

const OPENING_WORDS = 12;
/** From this many rows on, terms in only two of them add size and nothing else. */
const MANY_ROWS = 2000;

export function fitEncoder(
  documents: readonly LemmatisedDocument[],
  { view, featureSet, wording, without, ownFeatures }: EncoderSettings,
  context: FeatureContext,
): Encoding {
  const features = featuresOf(documents, view, context, ownFeatures);
  const columns =
    featureSet === "text" ? [] : fitCategories(features).filter(({ feature }) => !without.includes(feature));
  const categories = encodeCategories(columns, features);
  const texts = textsOf({ view, wording, categories: columns }, documents, categories);
  const fitted = byWordBlock((block) =>
    fitTerms(
      featureSet === "categories" ? emptied(texts[block]) : texts[block],
      termChoice(block, wording, documents.length),
    ),
  );
  return {
    encoder: {
      view,
      wording,
      context,
      ...byWordBlock((block) => fitted[block].vocabulary),
      categories: columns,
    },
    design: { ...byWordBlock((block) => fitted[block].counts), categories },
    features,
  };
}

/** Building a vocabulary's index takes longer than encoding a day's instruments, so each is built once. */
const counters = new WeakMap<Vocabulary, ReturnType<typeof termCounter>>();

export function encode(
  encoder: Encoder,
  documents: readonly LemmatisedDocument[],
  ownFeatures?: readonly Feature[],
): Design {
  return encodeRows(encoder, documents, ownFeatures).design;
}

export function encodeRows(
  encoder: Encoder,
  documents: readonly LemmatisedDocument[],
  ownFeatures?: readonly Feature[],
): EncodedRows {
  const features = featuresOf(documents, encoder.view, encoder.context, ownFeatures);
  const categories = encodeCategories(encoder.categories, features);
  const texts = textsOf(encoder, documents, categories);
  const counts = byWordBlock((block) => {
    const counter = counters.get(encoder[block]) ?? termCounter(encoder[block]);
    counters.set(encoder[block], counter);
    return counter(texts[block]);
  });
  return { design: { ...counts, categories }, features };
}

/** Every column, in the order of the blocks. */
export function columnsOf(encoder: Encoder): { block: Block; column: number }[] {
  return BLOCKS.flatMap((block) =>
    Array.from(
      { length: block === "categories" ? encoder.categories.length : encoder[block].terms.length / 2 },
      (_, column) => ({ block, column }),
    ),
  );
}

/** A column in words, as in `subject: pensions` or `title: come into`. */
export function columnName(encoder: Encoder, block: Block, column: number): string {
  if (block === "categories") {
    const { feature, value } = encoder.categories[column];
    return value === null ? feature : `${feature}: ${value}`;
  }
  const term = termAt(encoder[block], column);
  if (block !== "kind") return `${block}: ${term}`;
  const [kind, word] = term.split(" ");
  const traits = kind.match(/\d+/g)?.map((number) => columnName(encoder, "categories", Number(number)));
  return `kind: ${word} (${traits?.join(", ") ?? "none"})`;
}

/** What a column stands for. A term is the same cause in every block. */
export function causeOf(
  encoder: Encoder,
  block: Block,
  column: number,
  ownFeatures: readonly Feature[] = [],
): Cause {
  if (block !== "categories") return termCause(termAt(encoder[block], column).replace(/^#\S* /, ""));
  const { feature, value } = encoder.categories[column];
  return featureCause(feature, value, [...FEATURES, ...ownFeatures]);
}

/** For a provisional score, the best text that there is stands in for the one that is missing. */
export function textOf(document: LemmatisedDocument, view: View): string {
  const { title, summary, note } = document.lemmas;
  if (!hasView(document, view)) return summary || title;
  return view === "full" ? note : summary;
}

function termChoice(block: WordBlock, wording: Wording, rows: number): TermChoice {
  if (wording === "appendix") return { unigrams: false, minTexts: 1 };
  const isKind = block === "kind";
  return { unigrams: !isKind, minTexts: rows < MANY_ROWS ? 2 : 3, pairsWithFirst: isKind };
}

/** Each row's kind, title and text are laid end to end, and each block reads a stretch of that. */
function textsOf(
  { view, wording, categories: columns }: Pick<Encoder, "view" | "wording" | "categories">,
  documents: readonly LemmatisedDocument[],
  { starts, indices }: SparseMatrix,
): Record<WordBlock, Passages> {
  if (wording === "appendix") {
    const texts = passagesOf(documents.map((document) => textOf(document, view)));
    return byWordBlock((block) => (block === "text" ? texts : emptied(texts)));
  }
  const isOfKind = columns.map(({ value, oneHot }) => oneHot || value === null);
  // A kind is written as a word that no text can hold: the numbers of its columns, as in "#3,17".
  const kindOf = (row: number): string => {
    const own: number[] = [];
    for (let k = starts[row]; k < starts[row + 1]; k++) if (isOfKind[indices[k]]) own.push(indices[k]);
    return `#${own.sort((a, b) => a - b).join()}`;
  };
  const pieces: string[] = [];
  for (const [row, document] of documents.entries())
    pieces.push(kindOf(row), document.lemmas.title, textOf(document, view));
  const all = passagesOf(pieces);
  const startsOf = (piece: number): Int32Array =>
    new Int32Array(documents.length).map((_, row) => all.from[3 * row + piece]);
  const [kind, title, text] = [0, 1, 2].map(startsOf);
  const end = text.map((_, row) => all.to[3 * row + 2]);
  return {
    text: { ...all, from: title, to: end },
    title: { ...all, from: title, to: text },
    opening: { ...all, from: text, to: end.map((last, row) => Math.min(last, text[row] + OPENING_WORDS)) },
    kind: { ...all, from: kind, to: isOfKind.includes(true) ? end : kind },
  };
}

function emptied(passages: Passages): Passages {
  return { ...passages, to: passages.from };
}

function featuresOf(
  documents: readonly Document[],
  view: View,
  context: FeatureContext,
  ownFeatures?: readonly Feature[],
): FeatureValues[] {
  const read = featureReader(context, ownFeatures);
  return documents.map((document) => read(document, view));
}
