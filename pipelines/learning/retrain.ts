/** Scheduled retraining. The new model takes over the digest only if it is no worse on rows that neither has seen. */
import { getCursor, setCursor } from "../../connectors/store/cursors.ts";
import { documentById, documentsIn } from "../../connectors/store/documents/documents.ts";
import type { Store } from "../../connectors/store/store.ts";
import { evaluate, type Metrics } from "../../models/evaluation/metrics.ts";
import { LEGISLATION } from "../../transforms/records/records.ts";
import { addDays, DAY_MS } from "../../transforms/values/dates.ts";
import { messageOf } from "../../transforms/values/errors.ts";
import { parsePeriod } from "../../transforms/values/period.ts";
import { loadPositives } from "../labels/positives.ts";
import { reading, timeOf, writing } from "../runtime/job.ts";
import { digestScorer, setDigestModel } from "./model-choice.ts";
import { type Scorer, STARTER, whyUnscored } from "./scorer.ts";
import { storeTrained, type TrainOptions, trainOn } from "./train.ts";

export interface Retraining {
  tookOver: boolean;
  /** What was compared and how it came out, or why nothing was. */
  account: string;
}

/** The run that retrains, and the digest's model. */
interface Refresh {
  store: Store;
  run: number;
  now(): Date;
  scorer: Scorer;
}

const CURSOR = "retrained";
const HELD_OUT_DAYS = 365;
const MIN_HELD_OUT_POSITIVES = 10;

export interface RetrainOptions extends TrainOptions {
  retrainDays: number;
}

/** Undefined when it is not yet due, and then no run is logged. */
export async function retrain(options: RetrainOptions): Promise<Retraining | undefined> {
  const last = await reading(options, (store) => getCursor<string>(store, CURSOR));
  const days = (timeOf(options).getTime() - Date.parse(last ?? "")) / DAY_MS;
  // A last time that is still to come was written by a wrong clock.
  if (days >= 0 && days < options.retrainDays) return undefined;
  return writing(options, { command: "train", existing: true }, async (store, run) => {
    const now = (): Date => timeOf(options);
    const outcome = await challenge({ store, run, now, scorer: digestScorer(store, {}) }, options);
    setCursor(store, CURSOR, now().toISOString());
    return outcome;
  });
}

/** Undefined when it is not yet due. */
export async function retrainIfDue(
  refresh: Refresh,
  everyDays: number,
  options: TrainOptions,
): Promise<Retraining | undefined> {
  const { store, now } = refresh;
  if (now().getTime() - Date.parse(getCursor<string>(store, CURSOR) ?? "") < everyDays * DAY_MS)
    return undefined;
  const outcome = await challenge(refresh, options);
  setCursor(store, CURSOR, now().toISOString());
  return outcome;
}

async function challenge(
  { store, run, scorer: holder }: Refresh,
  options: TrainOptions,
): Promise<Retraining> {
  const stays = (why: string): Retraining => ({
    tookOver: false,
    account: `${holder.card.name} stays: ${why}`,
  });
  if (holder.card.impact)
    return stays("it learned from hit counts, and only models of positives are retrained.");
  const settings = holder.card.name === STARTER ? options : { ...options, ...holder.card.settings };
  const positives = loadPositives(store, LEGISLATION, settings).ids;
  const latest = [...positives]
    .flatMap((id) => documentById(store, LEGISLATION, id)?.date ?? [])
    .sort()
    .at(-1);
  if (!latest) return stays("there are no positives to learn from.");

  const learned = parsePeriod(holder.card.settings.train ?? "");
  const from = [
    addDays(learned.by === "year" ? `${learned.to}-12-31` : learned.to, 1),
    addDays(latest, 1 - HELD_OUT_DAYS),
  ].sort()[1];
  const unseen = documentsIn(store, LEGISLATION, { by: "date", from, to: latest }).filter(
    (document) =>
      !whyUnscored(document, holder.card) && (learned.by === "date" || (document.year ?? 0) > learned.to),
  );
  const tooFew = stays(
    `fewer than ${MIN_HELD_OUT_POSITIVES} positives are newer than what it learned from, so there is no fair test.`,
  );
  if (unseen.filter(({ id }) => positives.has(id)).length < MIN_HELD_OUT_POSITIVES) return tooFew;

  const test = `${from}..${latest}`;
  const challenger = await trainOn(store, LEGISLATION, {
    ...settings,
    train: null,
    test,
  }).catch(messageOf);
  if (typeof challenger === "string") return stays(challenger);
  const tested = new Set(challenger.scores.map(([key]) => key));
  const heldOut = unseen.filter(({ key }) => tested.has(key));
  const positive = Uint8Array.from(heldOut, ({ id }) => Number(positives.has(id)));
  const [before, after] = [holder.model(), challenger.model()].map((model) =>
    evaluate(model.scores(heldOut), positive, 0),
  );
  if (after.positives < MIN_HELD_OUT_POSITIVES || after.auc === null) return tooFew;

  const figures = ({ auc, averagePrecision }: Metrics): string =>
    `AUC ${auc?.toFixed(3)} and average precision ${averagePrecision?.toFixed(3)}`;
  const comparison = `on ${test} the new model has ${figures(after)}, against ${figures(before)}.`;
  if ((["auc", "averagePrecision"] as const).some((metric) => (after[metric] ?? 0) < (before[metric] ?? 0)))
    return stays(comparison);
  store.transaction(() => {
    storeTrained(store, run, challenger);
    setDigestModel(store, challenger.card.name);
  });
  return {
    tookOver: true,
    account: `${challenger.card.name} takes over from ${holder.card.name}: ${comparison}`,
  };
}
