/** Moves a model's cut-off to a target recall or a reading budget. */

import { cutoffAt } from "../../models/evaluation/calibration.ts";
import { parseCut } from "../../transforms/values/cut.ts";
import { UsageError } from "../../transforms/values/errors.ts";
import type { Scorer } from "./scorer.ts";

export interface CutOptions {
  /** What is significant: a recall such as `90%`, or a reading budget such as `10/week`. Default: `model`, its own cut-off. */
  cut?: string;
}

export function withCut(scorer: Scorer, { cut: text = "model" }: CutOptions): Scorer {
  const cut = parseCut(text);
  if (!cut) return scorer;
  const { name, calibration, rowsPerWeek } = scorer.card;
  if (!calibration) throw new UsageError(`${name} has no held-out scores to cut by. Give --cut model.`);
  if ("perWeek" in cut && !rowsPerWeek)
    throw new UsageError(
      `${name} learned from rows with no date or year, so it knows no weeks. Cut by recall.`,
    );
  const cutoff =
    "recall" in cut
      ? cutoffAt(calibration, "recall", cut.recall)
      : cutoffAt(calibration, "flagged", cut.perWeek / (rowsPerWeek ?? 1));
  return { ...scorer, card: { ...scorer.card, cutoff }, cut: text };
}
