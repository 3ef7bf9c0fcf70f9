/** How far a reader's marks move a score. Each verdict pulls by the one mark that the document is most like. */
import type { Verdict } from "./grades.ts";
import { type Described, likenessTo } from "./likeness.ts";

export interface Marked extends Described {
  verdict: Verdict;
}

export interface Move {
  score: number;
  /** The mark that moved it most, unless it hardly moved. */
  by?: Marked;
}

interface Pull {
  /** The likeness at which a mark starts to pull, and that at which it pulls in full. */
  from: number;
  to: number;
  /** The full pull in log-odds, given how far above the cut-off the score is. */
  full(aboveCutoff: number): number;
}

/** Missing an instrument costs more than reading one, so `noise` reaches less far. */
const PULLS: Readonly<Record<Verdict, Pull>> = {
  important: { from: 0.2, to: 0.8, full: (above) => Math.max(2, 5 - 0.8 * above) },
  noise: { from: 0.35, to: 1, full: () => -2 },
};
const NOTICEABLE_LOG_ODDS = 0.5;
/** A share of votes can be 0 or 1. */
const WIDEST_LOG_ODDS = 12;

/** `rarityOf` gives a term's inverse document frequency. */
export function moverFor(
  marks: readonly Marked[],
  cutoff: number,
  rarityOf: (term: number) => number,
): (described: Described, score: number) => Move {
  const byId = new Map(marks.map((mark) => [mark.document.id, mark]));
  const sides = Object.entries(PULLS).flatMap(([verdict, pull]) => {
    const examples = marks.filter((mark) => mark.verdict === verdict);
    return examples.length > 0 ? { pull, examples, likenessOf: likenessTo(examples, rarityOf) } : [];
  });

  const shiftsOf = (described: Described, above: number): { by: Marked; shift: number }[] => {
    const own = byId.get(described.document.id);
    if (own) {
      const full = PULLS[own.verdict].full(above);
      // However high it scored, what is itself marked as noise falls below the line.
      return [{ by: own, shift: own.verdict === "noise" ? Math.min(full, -1 - above) : full }];
    }
    return sides.map(({ pull: { from, to, full }, examples, likenessOf }) => {
      const likeness = likenessOf(described);
      const nearest = likeness.reduce((best, value, place) => (value > likeness[best] ? place : best), 0);
      const along = Math.max(0, Math.min(1, (likeness[nearest] - from) / (to - from)));
      return { by: examples[nearest], shift: along * along * full(above) };
    });
  };

  return (described, score) => {
    const shifts = shiftsOf(described, logit(score) - logit(cutoff));
    const net = shifts.reduce((sum, { shift }) => sum + shift, 0);
    if (net === 0) return { score };
    const by =
      Math.abs(net) >= NOTICEABLE_LOG_ODDS ? shifts.find(({ shift }) => shift * net > 0)?.by : undefined;
    return { score: 1 / (1 + Math.exp(-logit(score) - net)), by };
  };
}

function logit(score: number): number {
  return Math.max(-WIDEST_LOG_ODDS, Math.min(WIDEST_LOG_ODDS, Math.log(score / (1 - score))));
}
