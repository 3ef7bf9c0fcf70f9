import type { StoredDocument } from "../../connectors/store/documents/documents.ts";
import type { Store } from "../../connectors/store/store.ts";
import type { Estimate } from "../../models/evaluation/calibration.ts";
import type { Effect } from "../../transforms/features/effects.ts";
import { reasonsIn } from "../../transforms/features/reasons.ts";
import { LEGISLATION } from "../../transforms/records/records.ts";
import { SiglegError } from "../../transforms/values/errors.ts";
import { withMarks } from "../grades/marked-scorer.ts";
import { type CollectionOptions, chooseCollection, reading, requireDocument } from "../runtime/job.ts";
import { probabilityOf } from "./model-card.ts";
import { digestModelName } from "./model-choice.ts";
import { chooseScorer, type Scorer, scorersFor, whyUnscored } from "./scorer.ts";
import { type CutOptions, withCut, withCutIfAble } from "./with-cut.ts";

export interface ExplainOptions extends CollectionOptions, CutOptions {
  /** Default: the newest. */
  model?: string;
}

export interface ModelVerdict {
  model: string;
  score: number;
  cutoff: number;
  significant: boolean;
}

export interface Explanation extends ModelVerdict {
  id: string;
  title: string | null;
  /** The chance that it is a positive, known or hidden. Null unless the model has held-out scores. */
  probability: Estimate | null;
  /** What a positive is for this model, where that is not a label of the user's. */
  labelledBy?: string;
  /** For `rocchio-svm`: the bootstrap's 99% lower bound of the vote share. */
  lowerBound?: number;
  /** Its practice areas, the likeliest first. None unless the model learned areas. */
  areas: string[];
  reasons: string[];
  /** The strongest first: in log-odds, or for `rocchio-svm` in mean decision value. */
  features: Effect[];
  /** Features that the model learned from and that it lacks. Its score allows for that. */
  unknownFeatures: string[];
  /** What the digest makes of it, where its model is another or marks have moved it. */
  digest?: ModelVerdict;
}

export function explain(reference: string, options: ExplainOptions = {}): Promise<Explanation> {
  return reading(options, (store) => {
    const collection = chooseCollection(store, options);
    const document = requireDocument(store, collection, reference);
    const chosen = chooseScorer(store, collection, options.model);
    const scorer = withCut(chosen, options);
    const { card } = scorer;
    const obstacle = whyUnscored(document, card);
    if (obstacle) {
      const remedy = collection === LEGISLATION ? "Fetch or ingest its XML" : "Ingest it with its text";
      throw new SiglegError(
        "TOO_LITTLE_DATA",
        `${document.id} is unscored by ${card.name}: ${obstacle}. ${remedy}, or choose another --model.`,
      );
    }
    const model = scorer.model();
    const verdict = verdictOf(scorer, document);
    const features = model
      .effects([document])(0)
      .filter(({ effect }) => effect !== 0)
      .sort((a, b) => Math.abs(b.effect) - Math.abs(a.effect));
    return {
      id: document.id,
      title: document.facts.title ?? null,
      ...verdict,
      probability: probabilityOf(card, verdict.score),
      labelledBy: card.labelledBy,
      lowerBound: model.lowerBound?.(verdict.score),
      areas: scorer.areas([document])[0],
      reasons: reasonsIn(features, document),
      features,
      unknownFeatures: model.unknownFeatures?.(document) ?? [],
      digest:
        collection === LEGISLATION
          ? otherVerdictOfDigest(store, document, { chosen, verdict }, options)
          : undefined,
    };
  });
}

function verdictOf({ card: { name, cutoff }, scores }: Scorer, document: StoredDocument): ModelVerdict {
  const [score] = scores([document]);
  return { model: name, score, cutoff, significant: score >= cutoff };
}

function otherVerdictOfDigest(
  store: Store,
  document: StoredDocument,
  { chosen, verdict: given }: { chosen: Scorer; verdict: ModelVerdict },
  options: CutOptions,
): ModelVerdict | undefined {
  const name = digestModelName(store);
  // The chosen one has its model loaded already.
  const scorer = [chosen, ...scorersFor(store, LEGISLATION)].find(({ card }) => card.name === name);
  if (!scorer || scorer.unusable) return undefined;
  const verdict = verdictOf(withMarks(store, LEGISLATION, withCutIfAble(scorer, options)), document);
  return name === given.model && verdict.score === given.score ? undefined : verdict;
}
