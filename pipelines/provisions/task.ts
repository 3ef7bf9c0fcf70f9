/** From labelled provisions to what the coders see. */
import { DEFAULT_LABEL_SET } from "../../connectors/store/labels/labels.ts";
import { codebookOf, provisionsIn } from "../../connectors/store/provisions.ts";
import type { Store } from "../../connectors/store/store.ts";
import type { CodingTask } from "../../models/coders/coding-trial.ts";
import type { Target } from "../../models/coders/design.ts";
import { encodeCategories } from "../../transforms/features/categories.ts";
import { columnFrequencies, rowsWhere, selectColumns } from "../../transforms/matrix/sparse.ts";
import { damped } from "../../transforms/matrix/tf-idf.ts";
import {
  type Dimension,
  isRelevance,
  type LabelledProvision,
  soughtLabels,
} from "../../transforms/provisions/codebook.ts";
import type { Pattern } from "../../transforms/provisions/patterns.ts";
import { lemmatise } from "../../transforms/text/lemmas.ts";
import { fitTerms, termAt } from "../../transforms/text/ngrams.ts";
import { counted, nameKey } from "../../transforms/text/text.ts";
import { distinct, groupedBy } from "../../transforms/values/collections.ts";
import { SiglegError } from "../../transforms/values/errors.ts";

export interface Labelled {
  codebook: Dimension[];
  rows: LabelledProvision[];
  notes: string[];
}

/** Each text once, so that none can stand on both sides of a split. */
export function loadLabelled(store: Store, set: string = DEFAULT_LABEL_SET): Labelled {
  const codebook = codebookOf(store, set);
  const all = provisionsIn(store, set);
  if (!codebook || all.length === 0)
    throw new SiglegError(
      "TOO_LITTLE_DATA",
      `The set "${set}" has no labelled provisions. Add some with "sigleg provisions import FILE".`,
    );
  const groups = [...groupedBy(all, ({ text }) => nameKey(text)).values()];
  const rows = groups.flatMap((copies) => {
    if (copies.length === 1) return copies;
    const labels: LabelledProvision["labels"] = Object.assign({}, ...copies.map((copy) => copy.labels));
    const agrees = (copy: LabelledProvision): boolean =>
      Object.entries(copy.labels).every(([name, own]) => own.join("\0") === labels[name].join("\0"));
    return copies.every(agrees) ? { ...copies[0], labels } : [];
  });
  const notes = [
    all.length > groups.length && `Left out: ${counted(all.length - groups.length, "repeat")} of a text.`,
    groups.length > rows.length &&
      `Left out: ${counted(groups.length - rows.length, "text")} whose copies have different labels.`,
  ];
  return { codebook, rows, notes: notes.filter((note) => note !== false) };
}

/** `columnName` is for the columns of a tree. */
export function taskOf(
  codebook: readonly Dimension[],
  rows: readonly LabelledProvision[],
  patterns: readonly Pattern[],
): { task: CodingTask; columnName(column: number): string } {
  const lemmas = rows.map(({ text }) => lemmatise(text));
  const { vocabulary, counts } = fitTerms(lemmas, { unigrams: true, minTexts: 1 });
  const words = rowsWhere(counts.columns, (column) => vocabulary.terms[2 * column + 1] < 0);
  const frequencies = columnFrequencies(counts, rowsWhere(rows.length));
  const matches = rows.map(({ text }) =>
    Object.fromEntries(patterns.map(({ source, test }) => [source, test(text)])),
  );
  const jurisdictions = distinct(rows.map(({ jurisdiction }) => jurisdiction));
  const relevance = codebook.find(isRelevance);
  const marks = (test: (row: LabelledProvision, number: number) => boolean): Uint8Array =>
    Uint8Array.from(rows, (row, i) => Number(test(row, i)));
  const targets = codebook.map((dimension): Target => {
    const { name, kind } = dimension;
    const gate = dimension === relevance ? undefined : relevance;
    return {
      isExclusive: kind === "single",
      isCoded: marks(
        ({ labels }) => name in labels && (!gate || labels[gate.name]?.[0] === gate.labels[0].name),
      ),
      truth: soughtLabels(dimension).map((label) =>
        marks(({ labels }) => labels[name]?.includes(label.name) ?? false),
      ),
      keywords: soughtLabels(dimension).map((label) => {
        const phrases = label.keywords.map((keyword) => ` ${lemmatise(keyword)} `);
        return marks((_, row) => phrases.some((phrase) => ` ${lemmas[row]} `.includes(phrase)));
      }),
    };
  });
  return {
    task: {
      targets,
      design: {
        words: selectColumns(counts, words),
        terms: damped(
          selectColumns(
            counts,
            rowsWhere(counts.columns, (column) => frequencies[column] > 1),
          ),
        ),
        patterns: encodeCategories(
          patterns.map(({ source }) => ({ feature: source, value: null, oneHot: false })),
          matches,
        ),
        jurisdictions: Int32Array.from(rows, ({ jurisdiction }) => jurisdictions.indexOf(jurisdiction)),
      },
    },
    columnName: (column) =>
      column < words.length
        ? termAt(vocabulary, words[column])
        : `/${patterns[column - words.length].source}/`,
  };
}
