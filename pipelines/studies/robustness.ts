/** Appendices F.2, G, H, J and K: the same model under other choices, and what it misses. */

import { confusionOf, outcomeOf } from "../../models/evaluation/confusion.ts";
import type { Metrics } from "../../models/evaluation/metrics.ts";
import { seededRandom, shuffle } from "../../models/solvers/random.ts";
import { chanceOfFinding } from "../../models/statistics/hypergeometric.ts";
import { rowsWhere } from "../../transforms/matrix/sparse.ts";
import { type Cell, type Study, studyOf, tableOf } from "../../transforms/outputs/study.ts";
import { distinct } from "../../transforms/values/collections.ts";
import { SiglegError } from "../../transforms/values/errors.ts";
import { loadPositives } from "../labels/positives.ts";
import type { ModelCard } from "../learning/model-card.ts";
import { type TrainOptions, trainOn } from "../learning/train.ts";
import { importances } from "./importances.ts";
import { metricsOf, requireOwnModel, type Subject, verdictsIn } from "./subject.ts";

export type RobustnessOptions = Pick<TrainOptions, "threads" | "actTopics" | "reporter" | "signal">;

type Variation = [name: string, change: TrainOptions];

const RATER_THRESHOLDS: readonly number[] = [1, 2, 3];
/** The appendix draws 125 and 75 of its 154 firms. */
const SHARES_OF_FIRMS: readonly number[] = [0.8, 0.5];

export async function robustnessStudy(
  subject: Subject,
  { threads, actTopics, reporter, signal }: RobustnessOptions,
): Promise<Study> {
  requireOwnModel(subject, "robustness");
  const { store, collection, scorer } = subject;
  const { card } = scorer;
  const notes = [
    "Each row is the model trained again with one thing changed. A subset of firms is tested against all firms.",
    "These figures are at each model's own cut-off, and by the positives known when this study was run.",
  ];
  // Judged by today's positives, as the other rows are.
  const { train, test } = card.settings;
  const judged = (period: string | null): Metrics => metricsOf(verdictsIn(subject, period), card.cutoff);
  const rows = [rowOf("As trained", { train: judged(train), test: test ? judged(test) : undefined })];
  const variations = variationsOf(subject);
  for (const [done, [name, change]] of variations.entries()) {
    reporter?.progress("Training variations", done, variations.length);
    const options = { ...card.settings, view: card.view, threads, actTopics, signal, ...change };
    await trainOn(store, collection, options).then(
      (trained) => rows.push(rowOf(name, trained.card.metrics)),
      (error) => {
        if (!(error instanceof SiglegError)) throw error;
        notes.push(`Left out: ${name}. ${error.message}`);
      },
    );
  }
  const weights = scorer.model().weights?.();
  const drawn = variations.flatMap(([variation, { onlyRaters }]) =>
    onlyRaters ? { variation, firms: onlyRaters.join(",") } : [],
  );
  return studyOf("robustness", "Robustness", [
    {
      notes,
      tables: [
        tableOf("variations", "Other thresholds, firms and features", rows),
        ...(weights ? importances(weights) : []),
        { ...tableOf("firms", "The firms that were drawn", drawn), isData: true },
      ],
    },
    misses(subject),
  ]);
}

function variationsOf({ store, collection, scorer: { card } }: Subject): Variation[] {
  const { minRaters, features, seed } = card.settings;
  const raters = distinct(
    loadPositives(store, collection, card.settings).evidence.flatMap(({ rater }) => rater ?? []),
  ).sort();
  const byRaters: Variation[] = [
    ...RATER_THRESHOLDS.filter((n) => n !== minRaters).map(
      (n): Variation => [`Threshold of ${n}`, { minRaters: n }],
    ),
    ...SHARES_OF_FIRMS.map((share): Variation => {
      const drawn = shuffle(rowsWhere(raters.length), seededRandom(seed, "firms", share)).slice(
        0,
        Math.round(share * raters.length),
      );
      return [
        `${drawn.length} of ${raters.length} firms`,
        { onlyRaters: Array.from(drawn, (i) => raters[i]) },
      ];
    }),
  ];
  return [
    ...(raters.length > 0 ? byRaters : []),
    ...(["text", "categories", "both"] as const)
      .filter((other) => other !== features)
      .map((other): Variation => [`Features: ${other}`, { features: other }]),
  ];
}

function rowOf(variation: string, { train, test }: ModelCard["metrics"]): Record<string, Cell | undefined> {
  return {
    variation,
    positives: train.positives,
    recall: train.recall,
    flagged: train.flagged,
    testPositives: test?.positives,
    testRecall: test?.recall,
    testFlagged: test?.flagged,
    testAuc: test?.auc,
  };
}

function misses(subject: Subject): Partial<Study> {
  const { test } = subject.scorer.card.settings;
  if (!test)
    return {
      notes: ["Left out: missed positives and the chance probability, as the model has no test period."],
    };
  const verdicts = verdictsIn(subject, test);
  const confusion = confusionOf(
    verdicts.map(({ positive, significant }) => outcomeOf(positive, significant)),
  );
  const { tp, fn, fp } = confusion;
  const missed = verdicts
    .filter(({ positive, significant }) => positive && !significant)
    .sort((a, b) => a.score - b.score);
  const model = subject.scorer.model();
  return {
    tables: [
      tableOf("chance", `The chance of finding as many in ${test} at random`, [
        {
          instruments: verdicts.length,
          positives: tp + fn,
          flagged: tp + fp,
          found: tp,
          probability: chanceOfFinding(confusion),
        },
      ]),
      tableOf(
        "missed",
        `Positives missed in ${test}`,
        missed.map(({ document: { id, facts }, score }) => ({
          id,
          title: facts.title,
          score,
          ...(model.lowerBound && { lowerBound: model.lowerBound(score) }),
        })),
      ),
    ],
  };
}
