/** Moves a model's cut-off to a target recall, a reading budget or a share. */

import { cutoffAt } from "../../models/evaluation/calibration.ts";
import { parseCut } from "../../transforms/values/cut.ts";
import { UsageError } from "../../transforms/values/errors.ts";
import type { Scorer } from "./scorer.ts";

export interface CutOptions {
  /** What is significant: a recall such as `90%`, a reading budget such as `10/week`, or `top 10%`. Default: `model`, its own cut-off. */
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
      : cutoffAt(calibration, "flagged", "share" in cut ? cut.share : cut.perWeek / (rowsPerWeek ?? 1));
  return { ...scorer, card: { ...scorer.card, cutoff }, cut: text };
}

/** For a model that is shown beside the one that the user asked for. */
export function withCutIfAble(scorer: Scorer, options: CutOptions): Scorer {
  return scorer.card.calibration ? withCut(scorer, options) : scorer;
}
