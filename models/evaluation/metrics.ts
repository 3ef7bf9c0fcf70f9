/** How well scores find the known positives. Each is null where the rows cannot support it. */
export interface Metrics {
  rows: number;
  positives: number;
  /** The share of known positives flagged. It means nothing without `flagged` beside it. */
  recall: number | null;
  /** The share of all rows flagged. */
  flagged: number | null;
  auc: number | null;
  averagePrecision: number | null;
  /** The share of rows to read, best first, to find 85% of the known positives. */
  readFor85Recall: number | null;
}

export const TARGET_RECALL = 0.85;

export function evaluate(scores: Float64Array, positive: Uint8Array, cutoff: number): Metrics {
  const rows = scores.length;
  const ofPositives = ascending(scores, positive, 1);
  const ofOthers = ascending(scores, positive, 0);
  const positives = ofPositives.length;
  const canRank = positives > 0 && positives < rows;
  const shareFrom = (score: number): number =>
    (countFrom(ofPositives, score) + countFrom(ofOthers, score)) / rows;
  let wins = 0;
  let precisions = 0;
  for (const score of ofPositives) {
    const othersFrom = countFrom(ofOthers, score);
    const othersAbove = countFrom(ofOthers, score, true);
    wins += ofOthers.length - (othersFrom + othersAbove) / 2;
    precisions += countFrom(ofPositives, score) / (countFrom(ofPositives, score) + othersFrom);
  }
  return {
    rows,
    positives,
    recall: positives > 0 ? countFrom(ofPositives, cutoff) / positives : null,
    flagged: rows > 0 ? shareFrom(cutoff) : null,
    auc: canRank ? wins / positives / ofOthers.length : null,
    averagePrecision: canRank ? precisions / positives : null,
    readFor85Recall: canRank ? shareFrom(cutoffForRecall(scores, positive)) : null,
  };
}

/** The highest score that keeps 85% of the positives at or above it. */
export function cutoffForRecall(scores: Float64Array, positive: Uint8Array): number {
  const ofPositives = ascending(scores, positive, 1);
  return ofPositives[ofPositives.length - Math.ceil(TARGET_RECALL * ofPositives.length)];
}

/** The highest score that keeps that share of the rows at or above it. */
export function cutoffForShare(scores: Float64Array, share: number): number {
  return scores.toSorted()[scores.length - Math.max(1, Math.round(share * scores.length))];
}

function ascending(scores: Float64Array, positive: Uint8Array, label: number): Float64Array {
  return scores.filter((_, row) => positive[row] === label).sort();
}

function countFrom(sorted: Float64Array, score: number, strictlyAbove = false): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < score || (strictlyAbove && sorted[middle] === score)) low = middle + 1;
    else high = middle;
  }
  return sorted.length - low;
}
