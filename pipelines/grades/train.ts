/** Trains the graded model on a collection's grades. */
import { evaluate } from "../../models/evaluation/metrics.ts";
import { MAX_AREAS } from "../../models/learners/graded/areas.ts";
import { fitGraded } from "../../models/learners/graded/fit.ts";
import { NOTABLE_GRADE } from "../../transforms/grades/grades.ts";
import type { LemmatisedDocument } from "../../transforms/records/records.ts";
import { counted, percent } from "../../transforms/text/text.ts";
import { distinct } from "../../transforms/values/collections.ts";
import { SiglegError } from "../../transforms/values/errors.ts";
import { requireFeatures } from "../learning/population.ts";
import { runnerFor } from "../learning/runner.ts";
import type { ScoredRows, Training, TrainingJob } from "../learning/trainer.ts";
import { fitGradedEncoder } from "./encoding.ts";
import { type GradedModel, gradedModel, type StoredGraded } from "./model.ts";
import { checksumOfGraded, type GradedRow, hasText, loadGradedData } from "./training-data.ts";

/** How well a graded model did on its test period, beyond the card's metrics. */
export type GradedFigures = {
  /** The AUC for grades of 2 or more, when it is shown the same documents' titles alone. */
  aucOfTitles: number | null;
  /** The share whose first area is right, of all and of those graded 2 or more. */
  areaRight: number | null;
  areaRightOfNotable: number | null;
};

/** The share of documents with text that are above the cut-off. */
const SHARE_WORTH_READING = 0.25;
const MIN_GRADES = 10;
/** The latest so many are enough to place the cut-off. */
const UNGRADED_SCORED = 5000;

export async function trainOnGrades(job: TrainingJob): Promise<Training<StoredGraded>> {
  const { settings, options, ownFeatures } = job;
  const runner = runnerFor(options);
  const data = loadGradedData(job);
  const { period, view, train, test, ungraded, leftOut } = data;
  const documents = train.map(({ document }) => document);
  const areas = distinct(train.flatMap(({ area }) => area ?? [])).sort();
  requireLearnable(train, areas);
  requireFeatures(settings.without, documents, ownFeatures);

  await runner.step("Encoding rows", train.length);
  const { encoder, rows } = fitGradedEncoder(documents, { ...settings, view }, ownFeatures);
  const {
    model: fitted,
    scores,
    heldOut,
    converged,
  } = await fitGraded({
    rows,
    grades: Float64Array.from(train, ({ grade }) => grade),
    areas: Int32Array.from(train, ({ area }) => areas.indexOf(area ?? "")),
    areaCount: areas.length,
    seed: settings.seed,
    step: (done) => runner.step("Fitting regressions", done),
  });
  const stored: StoredGraded = { encoder, areas, fitted };
  const used = ownFeatures.filter(({ name }) => encoder.categories.some(({ feature }) => feature === name));
  const model = gradedModel(stored, used);

  const coverage = documents.filter(hasText).length / documents.length;
  const counts = (_: number, place: number): boolean =>
    coverage < 0.5 || hasText(documents[heldOut.rows[place]]);
  const heldOutWithText = { rows: heldOut.rows.filter(counts), scores: heldOut.scores.filter(counts) };
  // A few grades are seldom a fair sample, and the rest of the period is just as unseen.
  const unseen =
    ungraded.length > train.length ? model.scores(ungraded.slice(-UNGRADED_SCORED)) : heldOutWithText.scores;
  const tested =
    test.length > 0 ? scoredRows(test, model.scores(test.map(({ document }) => document))) : undefined;
  const figures = tested && figuresOf(model, test);
  return {
    stored,
    period,
    view,
    coverage,
    leftOut,
    trainingData: checksumOfGraded(data),
    columns: {
      text: rows.blocks.text.columns,
      title: rows.blocks.title.columns + rows.blocks.pairs.columns,
      opening: rows.blocks.opening.columns,
      kind: rows.blocks.byRole.columns,
      categories: rows.blocks.form.columns + rows.blocks.categories.columns,
    },
    cutoff: unseen.toSorted()[Math.floor(unseen.length * (1 - SHARE_WORTH_READING))],
    train: scoredRows(train, scores),
    test: tested,
    heldOut: heldOutWithText.rows.some((row) => train[row].grade >= NOTABLE_GRADE)
      ? heldOutWithText
      : undefined,
    isFullyLabelled: true,
    fit: { converged, costs: {} },
    notes: [
      `Its positives are the grades of ${NOTABLE_GRADE} or more.`,
      ...(figures ? figureNotes(figures) : []),
    ],
    card: {
      learnedFrom: counted(train.length, "grade"),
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

function scoredRows(rows: readonly GradedRow[], scores: Float64Array): ScoredRows {
  return { documents: rows.map(({ document }) => document), scores, positive: notable(rows) };
}

function notable(rows: readonly GradedRow[]): Uint8Array {
  return Uint8Array.from(rows, ({ grade }) => Number(grade >= NOTABLE_GRADE));
}

function figuresOf(model: GradedModel, test: readonly GradedRow[]): GradedFigures {
  const shareRight = (rows: readonly GradedRow[]): number | null => {
    const withArea = rows.filter(({ area }) => area !== null);
    const given = model.areas(withArea.map(({ document }) => document));
    const right = withArea.filter(({ area }, row) => given[row][0] === area);
    return withArea.length > 0 ? right.length / withArea.length : null;
  };
  const titles = test.map(({ document }) => bareTitle(document));
  return {
    aucOfTitles: titles.some(({ facts }) => facts.title)
      ? evaluate(model.scores(titles), notable(test), 0).auc
      : null,
    areaRight: shareRight(test),
    areaRightOfNotable: shareRight(test.filter(({ grade }) => grade >= NOTABLE_GRADE)),
  };
}

/** The document as it would be if only its title were known. */
export function bareTitle<D extends LemmatisedDocument>(document: D): D {
  return { ...document, view: null, lemmas: { title: document.lemmas.title, summary: "", note: "" } };
}

function figureNotes({ aucOfTitles, areaRight, areaRightOfNotable }: GradedFigures): string[] {
  const notes: string[] = [];
  if (aucOfTitles !== null)
    notes.push(`On the test rows' titles alone, its AUC is ${aucOfTitles.toFixed(3)}.`);
  if (areaRight !== null) {
    const ofNotable =
      areaRightOfNotable === null ? "" : `, and for ${percent(areaRightOfNotable)} of their positives`;
    notes.push(`Its first area is right for ${percent(areaRight)} of the test rows${ofNotable}.`);
  }
  return notes;
}
