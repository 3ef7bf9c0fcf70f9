/** Appendix H: features by their mean rank over the members of an ensemble. */
import { primalOf } from "../../models/learners/rocchio-svm/text-svm.ts";
import { columnName, columnsOf } from "../../transforms/features/encoder.ts";
import { rowsWhere } from "../../transforms/matrix/sparse.ts";
import { type StudyTable, tableOf } from "../../transforms/outputs/study.ts";
import type { PuModel } from "../learning/model-card.ts";

const SHOWN_EACH_WAY = 10;

/** Rank 1 is the largest weight for those that contribute, and the smallest for those that inhibit. */
export function importances(model: PuModel): StudyTable[] {
  const { encoder } = model;
  const columns = columnsOf(encoder);
  const totals = new Float64Array(columns.length);
  let members = 0;
  for (const weights of weightsOf(model)) {
    const order = rowsWhere(columns.length).sort((a, b) => weights[b] - weights[a]);
    for (let from = 0, to = 1; from < order.length; from = to++) {
      while (to < order.length && weights[order[to]] === weights[order[from]]) to++;
      for (let tied = from; tied < to; tied++) totals[order[tied]] += (from + 1 + to) / 2;
    }
    members++;
  }
  const ranked = [...rowsWhere(columns.length).sort((a, b) => totals[a] - totals[b])];
  const nameOf = (i: number): string => columnName(encoder, columns[i].block, columns[i].column);
  return (["text", "categories"] as const).map((kind) => {
    const own = ranked.filter((i) => (columns[i].block === "categories") === (kind === "categories"));
    const rows = own.slice(0, Math.min(SHOWN_EACH_WAY, own.length >> 1)).map((top, place) => {
      const bottom = own[own.length - 1 - place];
      return {
        contributing: nameOf(top),
        meanRank: totals[top] / members,
        inhibiting: nameOf(bottom),
        meanRankFromBottom: columns.length + 1 - totals[bottom] / members,
      };
    });
    return tableOf(`importances-${kind}`, `Most important features: ${kind}`, rows);
  });
}

function* weightsOf({ learner }: PuModel): Generator<ArrayLike<number>> {
  if (learner.method === "ranker") return yield learner.weights;
  for (const member of learner.members) {
    const { text, idf, categories } = primalOf(learner.training, member);
    const weights = new Float64Array(text.length + categories.length);
    weights.set(text.map((weight, column) => weight / idf[column]));
    weights.set(categories, text.length);
    yield weights;
  }
}
