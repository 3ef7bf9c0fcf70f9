/** Puts one set of scores on the scale of another, by matching their quantiles. */

/** Points on a rising line from (0, 0) to (1, 1), without those ends. */
export type Rescaling = [from: number, to: number][];

const GROUPS = 10;

/** `from` and `to` are the same rows, scored in two ways. */
export function fitRescaling(from: Float64Array, to: Float64Array): Rescaling {
  const [xs, ys] = [from, to].map(meansOfGroups);
  return xs.flatMap((x, group): Rescaling => (x > (xs[group - 1] ?? 0) && x < 1 ? [[x, ys[group]]] : []));
}

export function rescaled(points: Rescaling, score: number): number {
  const above = points.findIndex(([from]) => from > score);
  const [x0, y0] = (above < 0 ? points.at(-1) : points[above - 1]) ?? [0, 0];
  const [x1, y1] = points[above] ?? [1, 1];
  return y0 + ((y1 - y0) * (score - x0)) / (x1 - x0);
}

function meansOfGroups(scores: Float64Array): number[] {
  const sorted = scores.toSorted();
  const groups = Math.min(GROUPS, sorted.length);
  const edge = (group: number): number => Math.round((group * sorted.length) / groups);
  return Array.from({ length: groups }, (_, group) => {
    const members = sorted.subarray(edge(group), edge(group + 1));
    return members.reduce((sum, score) => sum + score, 0) / members.length;
  });
}
