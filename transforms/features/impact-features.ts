/** The inputs of Zubek, Dasgupta and Doyle, Predicting the Impact of Legislative Texts, sections 3.3 and 3.4. */

import type { FeatureSet } from "../matrix/sparse.ts";
import {
  columnFrequencies,
  denseColumn,
  rowsWhere,
  type SparseMatrix,
  selectColumns,
  sideBySide,
} from "../matrix/sparse.ts";
import { tfIdf } from "../matrix/tf-idf.ts";
import type { Document, Features } from "../records/records.ts";
import { lemmatise } from "../text/lemmas.ts";
import { fitTerms, termAt, termCounter, type Vocabulary } from "../text/ngrams.ts";
import { withoutStopWords } from "../text/stop-words.ts";
import { nameKey } from "../text/text.ts";
import { DAY_MS } from "../values/dates.ts";
import { type CategoryColumn, encodeCategories, fitCategories } from "./categories.ts";
import type { Cause } from "./effects.ts";
import { kindOf, nationsOf, subjectsOf } from "./titles.ts";

export interface ImpactEncoder {
  /** The day on which hits were counted, from which ages are measured. */
  counted: string;
  categories: CategoryColumn[];
  bigrams: Vocabulary;
  idf: Float32Array;
}

export interface ImpactDesign {
  /** Categories, their pairs, and last the age. */
  categories: SparseMatrix;
  text: SparseMatrix;
}

const BIGRAMS = 10_000;
/** Five years. The tanh of an age in months would be 1 for nearly every instrument. */
const AGE_SCALE_DAYS = 5 * 365.25;

export function fitImpactEncoder(
  documents: readonly Document[],
  counted: string,
): { encoder: ImpactEncoder; design: ImpactDesign } {
  const { vocabulary, counts } = fitTerms(documents.map(textOf), { unigrams: false, minTexts: 1 });
  const totals = new Float64Array(counts.columns);
  for (let k = 0; k < counts.indices.length; k++) totals[counts.indices[k]] += counts.values[k];
  const top = rowsWhere(counts.columns)
    .sort((a, b) => totals[b] - totals[a] || a - b)
    .slice(0, BIGRAMS);
  const kept = selectColumns(counts, top);
  const frequencies = columnFrequencies(kept, rowsWhere(kept.rows));
  const features = documents.map(featuresOf);
  const encoder: ImpactEncoder = {
    counted,
    categories: fitCategories(features),
    bigrams: {
      words: vocabulary.words,
      terms: new Int32Array(2 * top.length).map((_, i) => vocabulary.terms[2 * top[i >> 1] + (i & 1)]),
    },
    idf: Float32Array.from(frequencies, (frequency) => Math.log(kept.rows / frequency) + 1),
  };
  return { encoder, design: designOf(encoder, documents, features, kept) };
}

export function encodeImpact(encoder: ImpactEncoder, documents: readonly Document[]): ImpactDesign {
  return designOf(
    encoder,
    documents,
    documents.map(featuresOf),
    termCounter(encoder.bigrams)(documents.map(textOf)),
  );
}

/** One feature set's columns, and last a constant. */
export function impactMatrix({ categories, text }: ImpactDesign, features: FeatureSet): SparseMatrix {
  const constant = denseColumn(new Float32Array(text.rows).fill(1));
  return sideBySide([
    ...{ categories: [categories], text: [text], both: [categories, text] }[features],
    constant,
  ]);
}

/** The names of the columns of `impactMatrix`, without the constant. */
export function impactColumnNames(
  { categories, bigrams, idf }: ImpactEncoder,
  features: FeatureSet,
): string[] {
  return [
    ...(features === "text" ? [] : [...categories.map(({ feature }) => feature), "age"]),
    ...(features === "categories"
      ? []
      : Array.from(idf, (_, column) => `memorandum: ${termAt(bigrams, column)}`)),
  ];
}

/** What each column of `impactMatrix` stands for. Only a subject, a department or a memorandum's words tell a reader much. */
export function impactCauses(encoder: ImpactEncoder, features: FeatureSet): Cause[] {
  return impactColumnNames(encoder, features).map((feature) => ({
    feature,
    name: feature,
    commonplace: !/^(?:subject|department|memorandum): |^amendment$/.test(feature),
  }));
}

function designOf(
  { counted, categories, idf }: ImpactEncoder,
  documents: readonly Document[],
  features: readonly Features[],
  counts: SparseMatrix,
): ImpactDesign {
  const ages = Float32Array.from(documents, ({ date, year }) => {
    const days = (Date.parse(counted) - Date.parse(date ?? `${year}-07-01`)) / DAY_MS;
    return days > 0 ? Math.tanh(days / AGE_SCALE_DAYS) : 0;
  });
  return {
    categories: sideBySide([encodeCategories(categories, features), denseColumn(ages)]),
    text: tfIdf(counts, new Float64Array(idf)),
  };
}

function textOf({ facts }: Document): string {
  return withoutStopWords(lemmatise(facts.impact ?? ""));
}

/** Each is binary. All but the subject are also crossed with each other. */
function featuresOf(document: Document): Features {
  const { facts } = document;
  const { type, amendment } = kindOf(facts.title ?? "");
  const nations = nationsOf(document);
  const groups = [
    (facts.departments ?? []).map((department) => `department: ${nameKey(department)}`),
    (nations.length > 0 ? nations : ["uk"]).map((nation) => `location: ${nation}`),
    [`type: ${type}`],
    amendment ? ["amendment"] : [],
    facts.laidBeforeParliament ? ["laidBeforeParliament"] : [],
  ];
  const pairs = groups.flatMap((group, i) =>
    groups
      .slice(i + 1)
      .flatMap((later) => group.flatMap((first) => later.map((second) => `${first} × ${second}`))),
  );
  const subjects = subjectsOf(facts).map((subject) => `subject: ${subject}`);
  return Object.fromEntries([...groups.flat(), ...pairs, ...subjects].map((name) => [name, true]));
}
