import jStat from "jstat";
import type { Confusion } from "../evaluation/confusion.ts";

/** The chance that flagging as many at random would find at least as many positives: the hypergeometric tail. */
export function chanceOfFinding({ tn, fp, fn, tp }: Confusion): number {
  const [positives, others] = [tp + fn, tn + fp];
  const ways = jStat.combinationln;
  let tail = 0;
  for (let found = tp; found <= tp + Math.min(fn, fp); found++)
    tail += Math.exp(
      ways(positives, found) + ways(others, tp + fp - found) - ways(positives + others, tp + fp),
    );
  return Math.min(tail, 1);
}
