import { distinct } from "../../transforms/values/collections.ts";
import { mean, sum } from "./summaries.ts";

export const LEVELS = ["nominal", "ordinal", "interval", "ratio"] as const;
export type Level = (typeof LEVELS)[number];

/** Krippendorff's α, with the jackknife standard error over items. An item is the ratings that it was given. */
export function krippendorff(
  items: readonly (readonly number[])[],
  level: Level,
): { alpha: number; standardError: number } {
  const pairable = items.filter((ratings) => ratings.length > 1);
  const values = distinct(pairable.flat()).sort((a, b) => a - b);
  const coincidences = values.map(() => values.map(() => 0));
  const add = (ratings: readonly number[], weight: number): void => {
    const places = ratings.map((rating) => values.indexOf(rating));
    for (const [i, first] of places.entries())
      for (const [j, second] of places.entries())
        if (i !== j) coincidences[first][second] += weight / (ratings.length - 1);
  };
  for (const ratings of pairable) add(ratings, 1);
  const alpha = alphaOf(coincidences, values, level);
  const withoutEach = pairable.map((ratings): number => {
    add(ratings, -1);
    const without = alphaOf(coincidences, values, level);
    add(ratings, 1);
    return without;
  });
  const centre = mean(withoutEach);
  const variance = (pairable.length - 1) * mean(withoutEach.map((each) => (each - centre) ** 2));
  return { alpha, standardError: Math.sqrt(variance) };
}

function alphaOf(coincidences: readonly number[][], values: readonly number[], level: Level): number {
  const totals = coincidences.map(sum);
  let below = 0;
  const midRanks = totals.map((total): number => {
    below += total;
    return below - total / 2;
  });
  const distance = (i: number, j: number): number => {
    if (level === "nominal") return 1;
    if (level === "ordinal") return midRanks[j] - midRanks[i];
    return (values[j] - values[i]) / (level === "ratio" ? values[j] + values[i] : 1);
  };
  let observed = 0;
  let expected = 0;
  for (let j = 0; j < values.length; j++) {
    for (let i = 0; i < j; i++) {
      observed += coincidences[i][j] * distance(i, j) ** 2;
      expected += totals[i] * totals[j] * distance(i, j) ** 2;
    }
  }
  return 1 - ((below - 1) * observed) / expected;
}
