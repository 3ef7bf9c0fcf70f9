/** Scheduled retraining. The new model takes over the digest only if it is no worse on positives that neither has seen. */
import { getCursor, setCursor } from "../../connectors/store/cursors.ts";
import { documentById, documentsIn } from "../../connectors/store/documents/documents.ts";
import type { Store } from "../../connectors/store/store.ts";
import { evaluate, type Metrics } from "../../models/evaluation/metrics.ts";
import { LEGISLATION } from "../../transforms/records/records.ts";
import { addDays, DAY_MS } from "../../transforms/values/dates.ts";
import { SiglegError } from "../../transforms/values/errors.ts";
import { parsePeriod } from "../../transforms/values/period.ts";
import { loadPositives } from "../labels/positives.ts";
import { reading, timeOf, writing } from "../runtime/job.ts";
import { userPartsOf } from "../runtime/parts.ts";
import type { ModelCard } from "./model-card.ts";
import { digestModelName, digestScorer, setDigestModel } from "./model-choice.ts";
import { type Scorer, STARTER, whyUnscored } from "./scorer.ts";
import type { TrainOptions } from "./settings.ts";
import { storeTrained, type Trained, trainOn } from "./train.ts";
import { trainerFor } from "./trainers.ts";

export interface RetrainOptions extends TrainOptions {
  retrainDays: number;
}

export interface Retraining {
  tookOver: boolean;
  /** What was compared and how it came out, or why nothing was. */
  account: string;
}

interface Challenge {
  account: string;
  winner?: Trained;
}

const CURSOR = "retrained";
const HELD_OUT_DAYS = 365;
const MIN_HELD_OUT_POSITIVES = 10;
const NO_FAIR_TEST = `fewer than ${MIN_HELD_OUT_POSITIVES} positives are newer than what it learned from, so there is no fair test.`;

/** Undefined when it is not yet due, and then no run is logged. */
export async function retrain(options: RetrainOptions): Promise<Retraining | undefined> {
  const last = await reading(options, (store) => getCursor<string>(store, CURSOR));
  const days = (timeOf(options).getTime() - Date.parse(last ?? "")) / DAY_MS;
  // A last time that is still to come was written by a wrong clock.
  if (days >= 0 && days < options.retrainDays) return undefined;
  return writing(options, { command: "train", existing: true }, (store, run) =>
    retrainOn(store, run, options),
  );
}

async function retrainOn(store: Store, run: number, options: TrainOptions): Promise<Retraining> {
  const holder = digestScorer(store, {});
  const { name } = holder.card;
  const { account, winner } = await store.snapshot(() => challenge(store, holder, options));
  return store.transaction(() => {
    setCursor(store, CURSOR, timeOf(options).toISOString());
    if (!winner) return { tookOver: false, account: `${name} stays: ${account}` };
    if (digestModelName(store) !== name)
      return {
        tookOver: false,
        account: `${digestModelName(store)} stays: it was chosen during the retraining.`,
      };
    storeTrained(store, run, winner);
    setDigestModel(store, winner.card.name);
    return { tookOver: true, account: `${winner.card.name} takes over from ${name}: ${account}` };
  });
}

async function challenge(store: Store, holder: Scorer, options: TrainOptions): Promise<Challenge> {
  const settings = challengerSettings(store, holder.card, options);
  if (!settings) return { account: "only models that learn from positives are retrained." };
  const positives = loadPositives(store, LEGISLATION, settings).ids;
  const latest = [...positives]
    .flatMap((id) => documentById(store, LEGISLATION, id)?.date ?? [])
    .sort()
    .at(-1);
  if (!latest) return { account: "there are no positives to learn from." };

  // The starter learned from grades, so it has seen none of the positives, and the challenger starts from it too.
  const learned = holder.card.name === STARTER ? undefined : parsePeriod(holder.card.settings.train ?? "");
  const yearAgo = addDays(latest, 1 - HELD_OUT_DAYS);
  const lastLearned = learned?.by === "year" ? `${learned.to}-12-31` : learned?.to;
  const from = lastLearned && lastLearned >= yearAgo ? addDays(lastLearned, 1) : yearAgo;
  const unseen = documentsIn(store, LEGISLATION, { by: "date", from, to: latest }).filter(
    (document) =>
      !whyUnscored(document, holder.card) && (learned?.by !== "year" || (document.year ?? 0) > learned.to),
  );
  if (unseen.filter(({ id }) => positives.has(id)).length < MIN_HELD_OUT_POSITIVES)
    return { account: NO_FAIR_TEST };

  const test = `${from}..${latest}`;
  const challenger = await trainOn(store, LEGISLATION, { ...settings, train: null, test }).catch((error) => {
    if (error instanceof SiglegError) return error;
    throw error;
  });
  if (challenger instanceof SiglegError) return { account: challenger.message };
  if (challenger.card.prior?.weight === 1)
    return { account: `the positives add nothing to ${challenger.card.prior.name} yet.` };

  const tested = new Map(challenger.scores);
  const heldOut = unseen.filter(({ key }) => tested.has(key));
  const positive = Uint8Array.from(heldOut, ({ id }) => Number(positives.has(id)));
  const [before, after] = [holder.scores(heldOut), heldOut.map(({ key }) => tested.get(key) ?? 0)].map(
    (scores) => evaluate(Float64Array.from(scores), positive, 0),
  );
  if (after.positives < MIN_HELD_OUT_POSITIVES || after.auc === null) return { account: NO_FAIR_TEST };
  const isWorse = (["auc", "averagePrecision"] as const).some(
    (metric) => (after[metric] ?? 0) < (before[metric] ?? 0),
  );
  return {
    account: `on ${test} the new model has ${figuresOf(after)}, against ${figuresOf(before)}.`,
    winner: isWorse ? undefined : challenger,
  };
}

/** The holder's settings, with its prior or else the starter. Undefined if it did not learn from positives. */
function challengerSettings(
  store: Store,
  holder: ModelCard,
  options: TrainOptions,
): TrainOptions | undefined {
  if (holder.name === STARTER) return { ...options, prior: STARTER };
  const { learner } = trainerFor(holder.settings.method, userPartsOf(store).learners);
  // A prior is weighed on held-out scores, and only a model that has them is calibrated.
  const prior = holder.settings.prior ?? (holder.calibration && STARTER);
  return learner && { ...options, ...holder.settings, prior };
}

function figuresOf({ auc, averagePrecision }: Metrics): string {
  return `AUC ${auc?.toFixed(3)} and average precision ${averagePrecision?.toFixed(3)}`;
}
