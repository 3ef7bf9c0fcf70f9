/** Turns documents into matrices, by vocabularies and tables fitted on the training period alone. */
import { type CategoryColumn, encodeCategories, fitCategories } from "./categories.ts";
import { type FeatureContext, featureReader } from "./features.ts";
import { fitTerms, type TermChoice, termAt, termCounter, type Vocabulary } from "./ngrams.ts";
import { type Document, type Features, hasView, type LemmatisedDocument, type View } from "./records.ts";
import type { Design, FeatureSet, SparseMatrix } from "./sparse.ts";

export interface EncoderSettings extends TermChoice {
  view: View;
  featureSet: FeatureSet;
  title: boolean;
  /** Categorical features to keep from the learner. */
  without: readonly string[];
}

export interface Encoder {
  view: View;
  context: FeatureContext;
  text: Vocabulary;
  title: Vocabulary;
  categories: CategoryColumn[];
}

export function fitEncoder(
  documents: readonly LemmatisedDocument[],
  settings: EncoderSettings,
  context: FeatureContext,
): { encoder: Encoder; design: Design } {
  const { view, featureSet, without } = settings;
  const usesText = featureSet !== "categories";
  const text = fitTerms(
    documents.map((document) => (usesText ? textOf(document, view) : "")),
    settings,
  );
  const title = fitTerms(
    documents.map(({ lemmas }) => (usesText && settings.title ? lemmas.title : "")),
    settings,
  );
  const features = featuresOf(documents, view, context);
  const categories =
    featureSet === "text" ? [] : fitCategories(features).filter(({ feature }) => !without.includes(feature));
  return {
    encoder: { view, context, text: text.vocabulary, title: title.vocabulary, categories },
    design: { text: text.counts, title: title.counts, categories: encodeCategories(categories, features) },
  };
}

/** Building a vocabulary's index takes longer than encoding a day's instruments, so each is built once. */
const counters = new WeakMap<Vocabulary, ReturnType<typeof termCounter>>();

export function encode(encoder: Encoder, documents: readonly LemmatisedDocument[]): Design {
  const countTerms = (vocabulary: Vocabulary, texts: readonly string[]): SparseMatrix => {
    const counter = counters.get(vocabulary) ?? termCounter(vocabulary);
    counters.set(vocabulary, counter);
    return counter(texts);
  };
  return {
    text: countTerms(
      encoder.text,
      documents.map((document) => textOf(document, encoder.view)),
    ),
    title: countTerms(
      encoder.title,
      documents.map(({ lemmas }) => lemmas.title),
    ),
    categories: encodeCategories(encoder.categories, featuresOf(documents, encoder.view, encoder.context)),
  };
}

/** A column in words, as in `subject: pensions` or `text: come into`. */
export function columnName(encoder: Encoder, block: keyof Design, column: number): string {
  if (block !== "categories") return `${block}: ${termAt(encoder[block], column)}`;
  const { feature, value } = encoder.categories[column];
  return value === null ? feature : `${feature}: ${value}`;
}

/** For a provisional score, the best text that there is stands in for the one that is missing. */
export function textOf(document: LemmatisedDocument, view: View): string {
  const { title, summary, note } = document.lemmas;
  if (!hasView(document, view)) return summary || title;
  return view === "full" ? note : summary;
}

function featuresOf(documents: readonly Document[], view: View, context: FeatureContext): Features[] {
  const read = featureReader(context);
  return documents.map((document) => read(document, view));
}
