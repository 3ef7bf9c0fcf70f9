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
import type { Document, LemmatisedDocument } from "../records/records.ts";
import { lemmatise } from "../text/lemmas.ts";
import { fitTerms, type Passages, termAt, termCounter, type Vocabulary } from "../text/ngrams.ts";
import { withoutStopWords } from "../text/stop-words.ts";
import { compareText, nameKey } from "../text/text.ts";
import { DAY_MS } from "../values/dates.ts";
import { type CategoryColumn, encodeCategories, fitCategories } from "./categories.ts";
import { type Cause, featureCause, termCause } from "./effects.ts";
import type { FeatureValues } from "./feature.ts";
import { kindOf, nationsOf, subjectsOf } from "./titles.ts";

export interface ImpactEncoder {
  /** The day on which hits were counted, from which ages are measured. */
  counted: string;
  isOfCorpus?: true;
  categories: CategoryColumn[];
  bigrams: Vocabulary;
  idf: Float32Array;
}

export interface ImpactDesign {
  /** Categories, their pairs, and last the age. */
  categories: SparseMatrix;
  text: SparseMatrix;
}

const SHARED_BY_MANY = /^(?:type: |location: |laidBeforeParliament)/;
const BIGRAMS = 10_000;
/** Five years. The tanh of an age in months would be 1 for nearly every instrument. */
const AGE_SCALE_DAYS = 5 * 365.25;

export function fitImpactEncoder(
  documents: readonly LemmatisedDocument[],
  counted: string,
): { encoder: ImpactEncoder; design: ImpactDesign } {
  const { vocabulary, counts } = fitTerms(textsOf(documents), { unigrams: false, minTexts: 1 });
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
    isOfCorpus: documents.some((document) => document.features) || undefined,
    categories: fitCategories(features),
    bigrams: {
      words: vocabulary.words,
      terms: new Int32Array(2 * top.length).map((_, i) => vocabulary.terms[2 * top[i >> 1] + (i & 1)]),
    },
    idf: Float32Array.from(frequencies, (frequency) => Math.log(kept.rows / frequency) + 1),
  };
  return { encoder, design: designOf(encoder, documents, features, kept) };
}

export function encodeImpact(encoder: ImpactEncoder, documents: readonly LemmatisedDocument[]): ImpactDesign {
  return designOf(
    encoder,
    documents,
    documents.map(featuresOf),
    termCounter(encoder.bigrams)(textsOf(documents)),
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
export function impactColumnNames(encoder: ImpactEncoder, features: FeatureSet): string[] {
  return impactCauses(encoder, features).map(({ feature }) => feature);
}

/** What each of those columns stands for. */
export function impactCauses(
  { categories, bigrams, idf, isOfCorpus }: ImpactEncoder,
  features: FeatureSet,
): Cause[] {
  const ofCategories = categories.map(
    ({ feature: name, value }): Cause => ({
      ...featureCause(name, value, []),
      commonplace: !isOfCorpus && SHARED_BY_MANY.test(name),
    }),
  );
  const ofText = Array.from(idf, (_, column): Cause => {
    const term = termAt(bigrams, column);
    return isOfCorpus ? termCause(term) : featureCause("memorandum", term, []);
  });
  const age: Cause = { feature: "age", name: "age", commonplace: true };
  return [
    ...(features === "text" ? [] : [...ofCategories, age]),
    ...(features === "categories" ? [] : ofText),
  ];
}

function designOf(
  { counted, categories, idf }: ImpactEncoder,
  documents: readonly LemmatisedDocument[],
  features: readonly FeatureValues[],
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

/** A corpus has no memoranda, so its own text stands in. */
function textsOf(documents: readonly LemmatisedDocument[]): Passages {
  return withoutStopWords(
    documents.map(({ facts, features, lemmas }) =>
      features ? lemmas.summary : lemmatise(facts.impact ?? ""),
    ),
  );
}

/** Each is binary, apart from a corpus's numbers. The groups are also crossed with each other. */
function featuresOf(document: Document): FeatureValues {
  const { groups, uncrossed } = document.features
    ? traitsOfRow(document.features)
    : traitsOfInstrument(document);
  const features: FeatureValues = {};
  for (const name of groups.flat()) features[name] = true;
  for (const [place, group] of groups.entries())
    for (const later of groups.slice(place + 1))
      for (const first of group) for (const second of later) features[`${first} × ${second}`] = true;
  return Object.assign(features, uncrossed);
}

interface Traits {
  groups: string[][];
  uncrossed: FeatureValues;
}

function traitsOfInstrument(document: Document): Traits {
  const { facts } = document;
  const { type, amendment } = kindOf(facts.title ?? "");
  const nations = nationsOf(document);
  return {
    groups: [
      (facts.departments ?? []).map((department) => `department: ${nameKey(department)}`),
      (nations.length > 0 ? nations : ["uk"]).map((nation) => `location: ${nation}`),
      [`type: ${type}`],
      amendment ? ["amendment"] : [],
      facts.laidBeforeParliament ? ["laidBeforeParliament"] : [],
    ],
    uncrossed: Object.fromEntries(subjectsOf(facts).map((subject) => [`subject: ${subject}`, true])),
  };
}

/** Lists are left uncrossed, as the paper's subjects are, and so are numbers. */
function traitsOfRow(features: FeatureValues): Traits {
  const traits: Traits = { groups: [], uncrossed: {} };
  for (const [name, value] of Object.entries(features).sort(([a], [b]) => compareText(a, b))) {
    if (typeof value === "string") traits.groups.push([`${name}: ${value}`]);
    else if (value === true) traits.groups.push([name]);
    else traits.uncrossed[name] = value;
  }
  return traits;
}
