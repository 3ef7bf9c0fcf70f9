/** Hands a design to the learner that the settings name. */

import { fitRanker, type HeldOut, MIN_RANKER_POSITIVES } from "../../models/learners/ranker.ts";
import { fitMember } from "../../models/learners/rocchio-svm/iterated-svm.ts";
import {
  assembleTwoStep,
  MIN_TWO_STEP_POSITIVES,
  prepareTwoStep,
} from "../../models/learners/rocchio-svm/two-step.ts";
import type { Encoder, Wording } from "../../transforms/features/encoder.ts";
import type { Design } from "../../transforms/matrix/sparse.ts";
import { UsageError } from "../../transforms/values/errors.ts";
import type { Reporter } from "../runtime/job.ts";
import { runBatch } from "../runtime/pool.ts";
import type { Fit, Learner, Method, TrainSettings } from "./model-card.ts";

export interface FitInput {
  encoder: Encoder;
  design: Design;
  positive: Uint8Array;
  settings: TrainSettings;
  threads: number;
  reporter?: Reporter;
}

export interface Fitted {
  learner: Learner;
  fit: Fit;
  notes: string[];
  heldOut?: HeldOut;
}

interface Recipe {
  wording: Wording;
  minPositives: number;
  fit(input: FitInput): Fitted | Promise<Fitted>;
}

const RECIPES: Readonly<Record<Learner["method"], Recipe>> = {
  ranker: {
    wording: "rich",
    minPositives: MIN_RANKER_POSITIVES,
    fit: fitByRanker,
  },
  "rocchio-svm": {
    wording: "appendix",
    minPositives: MIN_TWO_STEP_POSITIVES,
    fit: fitByTwoSteps,
  },
};

export function recipeFor(method: Method): Recipe {
  if (method === "impact")
    throw new UsageError(
      "The impact model learns from hit counts, and this needs one that learns from positives: ranker or rocchio-svm.",
    );
  return RECIPES[method];
}

function fitByRanker({ design, positive, settings, reporter }: FitInput): Fitted {
  const { model, heldOut } = fitRanker(design, positive, settings.seed, (fits) =>
    reporter?.progress("Fitting regressions", fits),
  );
  return {
    learner: model,
    fit: { converged: model.converged, costs: { [model.cost]: 1 } },
    notes: [],
    heldOut,
  };
}

async function fitByTwoSteps({
  encoder,
  design,
  positive,
  settings,
  threads,
  reporter,
}: FitInput): Promise<Fitted> {
  const { task, counts } = prepareTwoStep(
    design,
    encoder.categories.map(({ oneHot }) => oneHot),
    positive,
    settings.seed,
  );
  const numbers = Array.from({ length: settings.models ?? 0 }, (_, number) => number);
  const members = await runBatch(numbers, {
    worker: new URL("./member-worker.js", import.meta.url),
    workerData: task,
    threads,
    runHere: (number) => fitMember(task, number),
    onProgress: (done, total) => reporter?.progress("Training models", done, total),
  });
  const costs: Fit["costs"] = {};
  for (const { cost } of members) costs[cost] = (costs[cost] ?? 0) + 1;
  const short = members.filter(({ metRecall }) => !metRecall).length;
  return {
    learner: assembleTwoStep(design, members, settings.seed),
    fit: {
      converged: members.every(({ converged }) => converged),
      costs,
      reliableNegatives: counts,
      meanIterations: members.reduce((sum, { iterations }) => sum + iterations, 0) / members.length,
    },
    notes:
      short > 0
        ? [
            `${short} of ${members.length} models kept their first iteration, though it found under 85% of their validation positives.`,
          ]
        : [],
  };
}
