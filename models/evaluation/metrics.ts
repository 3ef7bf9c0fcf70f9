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
  let precisions = 0;
  for (const score of ofPositives) {
    const found = countFrom(ofPositives, score);
    precisions += found / (found + countFrom(ofOthers, score));
  }
  return {
    rows,
    positives,
    recall: positives > 0 ? countFrom(ofPositives, cutoff) / positives : null,
    flagged: rows > 0 ? shareFrom(cutoff) : null,
    auc: aucOfSorted(ofPositives, ofOthers),
    averagePrecision: canRank ? precisions / positives : null,
    readFor85Recall: canRank ? shareFrom(cutoffForRecall(scores, positive)) : null,
  };
}

/** The chance that a positive outscores another row, with a tie as a half. Null without both. */
export function aucOf(scores: Float64Array, positive: Uint8Array): number | null {
  return aucOfSorted(ascending(scores, positive, 1), ascending(scores, positive, 0));
}

/** For each positive in turn, the share of the other rows that it outscores, with a tie as a half. Their mean is the AUC. */
export function placements(scores: Float64Array, positive: Uint8Array): Float64Array {
  const ofOthers = ascending(scores, positive, 0);
  return scores
    .filter((_, row) => positive[row] === 1)
    .map((score) => winsOver(ofOthers, score) / ofOthers.length);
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

function aucOfSorted(ofPositives: Float64Array, ofOthers: Float64Array): number | null {
  if (ofPositives.length === 0 || ofOthers.length === 0) return null;
  const wins = ofPositives.reduce((sum, score) => sum + winsOver(ofOthers, score), 0);
  return wins / ofPositives.length / ofOthers.length;
}

function winsOver(sorted: Float64Array, score: number): number {
  return sorted.length - (countFrom(sorted, score) + countFrom(sorted, score, true)) / 2;
}

function ascending(scores: Float64Array, positive: Uint8Array, label: number): Float64Array {
  const ofClass = new Float64Array(scores.length);
  let count = 0;
  for (let row = 0; row < scores.length; row++) if (positive[row] === label) ofClass[count++] = scores[row];
  return ofClass.subarray(0, count).sort();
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
