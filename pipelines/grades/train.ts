/** Trains the graded model on a collection's grades. */

import { MAX_AREAS } from "../../models/learners/graded/areas.ts";
import { fitGraded } from "../../models/learners/graded/fit.ts";
import type { HeldOut } from "../../models/learners/learner.ts";
import { NOTABLE_GRADE } from "../../transforms/grades/grades.ts";
import type { Document } from "../../transforms/records/records.ts";
import { counted } from "../../transforms/text/text.ts";
import { distinct } from "../../transforms/values/collections.ts";
import { SiglegError } from "../../transforms/values/errors.ts";
import { requireFeatures } from "../learning/population.ts";
import { runnerFor } from "../learning/runner.ts";
import type { ScoredRows, Training, TrainingJob } from "../learning/trainer.ts";
import { fitGradedEncoder } from "./encoding.ts";
import { figureNotes, figuresOf } from "./figures.ts";
import { type GradedModel, gradedModel, type StoredGraded } from "./model.ts";
import {
  checksumOfGraded,
  type GradedData,
  type GradedRow,
  hasText,
  loadGradedData,
  notable,
} from "./training-data.ts";

/** The share of documents with text that are above the cut-off. */
const SHARE_WORTH_READING = 0.25;
const MIN_GRADES = 10;
/** The latest so many rows place the cut-off: about two years of instruments. */
const RECENT_ROWS = 2000;

export async function trainOnGrades(job: TrainingJob): Promise<Training<StoredGraded>> {
  const { settings, options, ownFeatures } = job;
  const runner = runnerFor(options);
  const data = loadGradedData(job);
  const { period, view, train, test, leftOut } = data;
  const documents = train.map(({ document }) => document);
  const areas = distinct(train.flatMap(({ area }) => area ?? [])).sort();
  requireLearnable(train, areas);
  requireFeatures(settings.without, documents, ownFeatures);

  await runner.step("Encoding rows", train.length);
  const { encoder, rows } = fitGradedEncoder(documents, { ...settings, view }, ownFeatures);
  const fit = await fitGraded({
    rows,
    grades: Float64Array.from(train, ({ grade }) => grade),
    areas: Int32Array.from(train, ({ area }) => areas.indexOf(area ?? "")),
    areaCount: areas.length,
    seed: settings.seed,
    step: (done) => runner.step("Fitting regressions", done),
  });
  const stored: StoredGraded = { encoder, areas, fitted: fit.model };
  const used = ownFeatures.filter(({ name }) => encoder.categories.some(({ feature }) => feature === name));
  const model = gradedModel(stored, used);

  const heldOut = withoutBareTitles(fit.heldOut, documents);
  const heldOutClasses = new Set(notable(Array.from(heldOut.rows, (row) => train[row])));
  const tested =
    test.length > 0 ? scoredRows(test, model.scores(test.map(({ document }) => document))) : undefined;
  const figures = tested && figuresOf(model, test);
  return {
    stored,
    period,
    view,
    coverage: documents.filter(hasText).length / documents.length,
    leftOut,
    trainingData: checksumOfGraded(data),
    columns: {
      text: rows.blocks.text.columns,
      title: rows.blocks.title.columns + rows.blocks.pairs.columns,
      opening: rows.blocks.opening.columns,
      kind: rows.blocks.byRole.columns,
      categories: rows.blocks.form.columns + rows.blocks.categories.columns,
    },
    cutoff: cutoffOf(data, model, heldOut),
    train: scoredRows(train, fit.scores),
    test: tested,
    heldOut: heldOutClasses.size === 2 ? heldOut : undefined,
    isFullyLabelled: true,
    fit: { converged: fit.converged, costs: {} },
    notes: [
      `Its positives are the grades of ${NOTABLE_GRADE} or more.`,
      ...(figures ? figureNotes(figures) : []),
    ],
    card: {
      learnedFrom: counted(train.length, "grade"),
      labelledBy: `graded ${NOTABLE_GRADE} or more`,
      scoresTitles: true,
      areas: areas.length > 0 ? areas : undefined,
      ownFeatures: used.length > 0 ? used.map(({ name }) => name) : undefined,
      figures,
    },
  };
}

function requireLearnable(train: readonly GradedRow[], areas: readonly string[]): void {
  if (train.length < MIN_GRADES || train.every(({ grade }) => grade === train[0].grade)) {
    throw new SiglegError(
      "TOO_LITTLE_DATA",
      `The training rows hold ${counted(train.length, "grade")}, and graded needs ${MIN_GRADES} that are not all the same. Add more with "sigleg grades import FILE", or widen --train.`,
    );
  }
  if (areas.length > MAX_AREAS)
    throw new SiglegError(
      "LIMIT",
      `The grades name ${areas.length} areas, and graded can learn ${MAX_AREAS}. Merge some.`,
    );
}

/** The top quarter of whichever rows are most like those to come. */
function cutoffOf({ train, ungraded }: GradedData, model: GradedModel, heldOut: HeldOut): number {
  // A few grades are seldom a fair sample, and a fit on few rows flatters them.
  const graded = train.map(({ document }) => document).filter(hasText);
  const typical = ungraded.length > train.length ? ungraded : graded;
  const isFair = typical === ungraded || graded.length >= RECENT_ROWS;
  const scores = isFair ? model.scores(typical.slice(-RECENT_ROWS)) : heldOut.scores;
  return scores.toSorted()[Math.floor(scores.length * (1 - SHARE_WORTH_READING))];
}

/** They would flatter the figures and lower the cut-off. They stay if they are most of the rows. */
function withoutBareTitles(heldOut: HeldOut, documents: readonly Document[]): HeldOut {
  const isKept = (_: number, place: number): boolean => hasText(documents[heldOut.rows[place]]);
  const rows = heldOut.rows.filter(isKept);
  return 2 * rows.length < heldOut.rows.length ? heldOut : { rows, scores: heldOut.scores.filter(isKept) };
}

function scoredRows(rows: readonly GradedRow[], scores: Float64Array): ScoredRows {
  return { documents: rows.map(({ document }) => document), scores, positive: notable(rows) };
}
