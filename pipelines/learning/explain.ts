import type { Estimate } from "../../models/evaluation/calibration.ts";
import { reasonsIn } from "../../transforms/digest/reasons.ts";
import type { Effect } from "../../transforms/features/effects.ts";
import { SiglegError } from "../../transforms/values/errors.ts";
import { type CollectionOptions, chooseCollection, reading, requireDocument } from "../runtime/job.ts";
import { probabilityOf } from "./model-card.ts";
import { chooseScorer, whyUnscored } from "./scorer.ts";
import { type CutOptions, withCut } from "./with-cut.ts";

export interface ExplainOptions extends CollectionOptions, CutOptions {
  /** Default: the newest. */
  model?: string;
}

export interface Explanation {
  id: string;
  title: string | null;
  model: string;
  score: number;
  cutoff: number;
  significant: boolean;
  /** The chance that it is a positive, known or hidden. Null unless the model is a ranker. */
  probability: Estimate | null;
  /** For `rocchio-svm`: the bootstrap's 99% lower bound of the vote share. */
  lowerBound?: number;
  reasons: string[];
  /** The strongest first: in log-odds for `ranker`, and in mean decision value for `rocchio-svm`. */
  features: Effect[];
}

export function explain(reference: string, options: ExplainOptions = {}): Promise<Explanation> {
  return reading(options, (store) => {
    const collection = chooseCollection(store, options);
    const document = requireDocument(store, collection, reference);
    const { card, model, scores } = withCut(chooseScorer(store, collection, options.model), options);
    const obstacle = whyUnscored(document, card);
    if (obstacle)
      throw new SiglegError(
        "TOO_LITTLE_DATA",
        `${document.id} is unscored by ${card.name}: ${obstacle}. Fetch or ingest its XML, or choose another --model.`,
      );
    const [score] = scores([document]);
    const features = model()
      .effects([document])(0)
      .filter(({ effect }) => effect !== 0)
      .sort((a, b) => Math.abs(b.effect) - Math.abs(a.effect));

    return {
      id: document.id,
      title: document.facts.title ?? null,
      model: card.name,
      score,
      cutoff: card.cutoff,
      significant: score >= card.cutoff,
      probability: probabilityOf(card, score),
      lowerBound: model().lowerBound?.(score),
      reasons: reasonsIn(features, document),
      features,
    };
  });
}
