import { seededRandom, uniform } from "../../solvers/random.ts";

const SAMPLES = 1000;
const PERCENTILE = 0.01;

/**
 * For each number of votes out of `voters`, the 1st percentile of the vote share in 1,000 bootstrap
 * samples. Resampling depends only on the number of votes, so equal shares get equal bounds.
 */
export function voteShareBounds(voters: number, seed: number): number[] {
  const random = seededRandom(seed, "bootstrap");
  // With the yes votes first, a sample's mean is the share of its picks that fall before `votes`.
  const picksBefore = Array.from({ length: voters + 1 }, () => new Int32Array(SAMPLES));
  for (let sample = 0; sample < SAMPLES; sample++) {
    for (let pick = 0; pick < voters; pick++) picksBefore[1 + Math.floor(uniform(random) * voters)][sample]++;
    for (let votes = 1; votes <= voters; votes++)
      picksBefore[votes][sample] += picksBefore[votes - 1][sample];
  }
  return picksBefore.map((counts) => counts.sort()[Math.round(PERCENTILE * (SAMPLES - 1))] / voters);
}
