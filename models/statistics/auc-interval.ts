import { type Random, uniform } from "../solvers/random.ts";
import { type Interval, percentileInterval } from "./summaries.ts";

const RESAMPLES = 200;

/** The bootstrap's 95% interval for an AUC. The rows are sorted once, and a resample only counts how often it draws each score. */
export function aucInterval(rows: readonly { score: number; positive: boolean }[], random: Random): Interval {
  const scores = [...new Set(rows.map(({ score }) => score))].sort((a, b) => a - b);
  const rankOf = new Map(scores.map((score, rank) => [score, rank]));
  // Each distinct score has two slots: its unlabelled rows, and its positives.
  const slots = Int32Array.from(
    rows,
    ({ score, positive }) => 2 * (rankOf.get(score) ?? 0) + Number(positive),
  );
  const drawn = new Int32Array(2 * scores.length);
  const aucs: number[] = [];
  for (let resample = 0; resample < RESAMPLES; resample++) {
    drawn.fill(0);
    for (let row = 0; row < slots.length; row++) drawn[slots[Math.floor(uniform(random) * slots.length)]]++;
    let [wins, others] = [0, 0];
    for (let slot = 0; slot < drawn.length; slot += 2) {
      wins += drawn[slot + 1] * (others + drawn[slot] / 2);
      others += drawn[slot];
    }
    const pairs = others * (slots.length - others);
    if (pairs > 0) aucs.push(wins / pairs);
  }
  return percentileInterval(aucs);
}
