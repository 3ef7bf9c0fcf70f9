export type Outcome = "tn" | "fp" | "fn" | "tp";
export type Confusion = Record<Outcome, number>;
export type Rates = Record<"accuracy" | "tpr" | "specificity" | "precision", number>;

export function outcomeOf(isTrue: boolean, isFlagged: boolean): Outcome {
  if (isTrue) return isFlagged ? "tp" : "fn";
  return isFlagged ? "fp" : "tn";
}

export function confusionOf(outcomes: Iterable<Outcome>): Confusion {
  const confusion: Confusion = { tn: 0, fp: 0, fn: 0, tp: 0 };
  for (const outcome of outcomes) confusion[outcome]++;
  return confusion;
}

/** A rate with nothing to divide by is NaN. */
export function ratesOf({ tn, fp, fn, tp }: Confusion): Rates {
  return {
    accuracy: (tp + tn) / (tn + fp + fn + tp),
    tpr: tp / (tp + fn),
    specificity: tn / (tn + fp),
    precision: tp / (tp + fp),
  };
}
