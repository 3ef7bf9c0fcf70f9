/** An encoder and a fitted learner, as a model. */
import type { Learner } from "../../../models/learners/learner.ts";
import { type Cause, summed } from "../../../transforms/features/effects.ts";
import {
  causeOf,
  columnName,
  columnsOf,
  type Encoder,
  encode,
  encodeRows,
} from "../../../transforms/features/encoder.ts";
import type { Feature } from "../../../transforms/features/feature.ts";
import { featureReader } from "../../../transforms/features/features.ts";
import { byWordBlock, type Design } from "../../../transforms/matrix/sparse.ts";
import { UsageError } from "../../../transforms/values/errors.ts";
import type { ColumnWeights, Model } from "../model.ts";
import { type Allowance, allowingForUnknown } from "./unknown-features.ts";

export interface StoredLearner {
  encoder: Encoder;
  learner: unknown;
  allowances?: Allowance[];
}

/** It bounds memory. An ensemble rebuilds its members' weights for each batch, so its batches are larger. */
const ROWS_AT_ONCE = { single: 1000, ensemble: 100_000 } as const;

export function modelOf(learner: Learner, stored: StoredLearner, ownFeatures: readonly Feature[]): Model {
  const { encoder, learner: fitted, allowances = [] } = stored;
  const batch = ROWS_AT_ONCE[learner.ensembleSize ? "ensemble" : "single"];
  const causes = { ...byWordBlock((): Cause[] => []), categories: [] as Cause[] };
  const numeric = new Set(
    encoder.categories.flatMap(({ feature, from }) => (from === undefined ? [] : feature)),
  );
  const readFeatures = featureReader(encoder.context, ownFeatures);
  const model: Model = {
    context: encoder.context,
    lowerBound: learner.lowerBound?.bind(learner, fitted),
    scores(documents) {
      const scores = new Float64Array(documents.length);
      for (let from = 0; from < documents.length; from += batch) {
        const { design, features } = encodeRows(encoder, documents.slice(from, from + batch), ownFeatures);
        const plain = checkedScores(learner, fitted, design);
        scores.set(
          allowingForUnknown(allowances, plain, (row) => features[row]),
          from,
        );
      }
      return scores;
    },
    unknownFeatures(document) {
      const known = readFeatures(document, encoder.view);
      return allowances.flatMap(({ feature }) => (feature in known ? [] : feature));
    },
    effects(documents) {
      const contributionsOf = learner.contributions?.(fitted, encode(encoder, documents, ownFeatures));
      return (row) =>
        summed(
          (contributionsOf?.(row) ?? []).map(({ block, column, effect }) => {
            causes[block][column] ??= causeOf(encoder, block, column, ownFeatures);
            return { ...causes[block][column], effect };
          }),
          // A number sets a column for each step that it reaches, and is told as the highest.
          ({ feature, name = "" }) => (numeric.has(name) ? name : feature),
        );
    },
  };
  if (learner.weights) model.weights = () => columnWeights(encoder, learner.weights?.(fitted) ?? []);
  return model;
}

/** A learner may be the user's own, and cuts and probabilities would be nonsense for other scores. */
export function checkedScores(learner: Learner, fitted: unknown, design: Design): Float64Array {
  const { name } = learner;
  const given = learner.scores(fitted, design);
  if (given?.length !== design.text.rows)
    throw new UsageError(`The learner ${name} must give one score for each row.`);
  const scores = Float64Array.from(given);
  const odd = scores.find((score) => !(score >= 0 && score <= 1));
  if (odd === undefined) return scores;
  throw new UsageError(
    `The learner ${name} gave a score of ${odd}. Scores run from 0 to 1, as 1 / (1 + Math.exp(-x)) does.`,
  );
}

function columnWeights(encoder: Encoder, members: ColumnWeights["members"]): ColumnWeights {
  const columns = columnsOf(encoder);
  return {
    blocks: columns.map(({ block }) => block),
    nameOf: (place) => columnName(encoder, columns[place].block, columns[place].column),
    members,
  };
}
