/** Appendix H: features by their mean rank over the members of an ensemble. */
import { rowsWhere } from "../../transforms/matrix/sparse.ts";
import { type StudyTable, tableOf } from "../../transforms/outputs/study.ts";
import type { ColumnWeights } from "../learning/model.ts";

const SHOWN_EACH_WAY = 10;

/** Rank 1 is the largest weight for those that contribute, and the smallest for those that inhibit. */
export function importances({ blocks, nameOf, members }: ColumnWeights): StudyTable[] {
  const totals = new Float64Array(blocks.length);
  let size = 0;
  for (const weights of members) {
    const order = rowsWhere(blocks.length).sort((a, b) => weights[b] - weights[a]);
    for (let from = 0, to = 1; from < order.length; from = to++) {
      while (to < order.length && weights[order[to]] === weights[order[from]]) to++;
      for (let tied = from; tied < to; tied++) totals[order[tied]] += (from + 1 + to) / 2;
    }
    size++;
  }
  const ranked = [...rowsWhere(blocks.length).sort((a, b) => totals[a] - totals[b])];
  return (["text", "categories"] as const).map((kind) => {
    const own = ranked.filter((i) => (blocks[i] === "categories") === (kind === "categories"));
    const rows = own.slice(0, Math.min(SHOWN_EACH_WAY, own.length >> 1)).map((top, place) => {
      const bottom = own[own.length - 1 - place];
      return {
        contributing: nameOf(top),
        meanRank: totals[top] / size,
        inhibiting: nameOf(bottom),
        meanRankFromBottom: blocks.length + 1 - totals[bottom] / size,
      };
    });
    return tableOf(`importances-${kind}`, `Most important features: ${kind}`, rows);
  });
}
