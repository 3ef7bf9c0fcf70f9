/** Runs a study, writes its files, and keeps it for the report. */
import { existsSync } from "node:fs";
import { DEFAULT_LABEL_SET } from "../../connectors/store/labels/labels.ts";
import { codebookOf, provisionsIn } from "../../connectors/store/provisions.ts";
import { saveStudy } from "../../connectors/store/studies.ts";
import { readRatings } from "../../connectors/tables/ratings.ts";
import { hasFindings, type Study } from "../../transforms/outputs/study.ts";
import { SiglegError } from "../../transforms/values/errors.ts";
import { chooseScorer, scorersFor } from "../learning/scorer.ts";
import { checkOptions } from "../runtime/check-options.ts";
import { DEFAULT_STORE } from "../runtime/defaults.ts";
import { chooseCollection, reading, writing } from "../runtime/job.ts";
import { type BudgetOptions, budgetStudy } from "./budget.ts";
import { type CorpusOptions, corpusStudy } from "./corpus.ts";
import { type PositivesOptions, positivesStudy } from "./positives.ts";
import { provisionsStudy } from "./provisions.ts";
import { ratersStudy } from "./raters.ts";
import { type RobustnessOptions, robustnessStudy } from "./robustness.ts";
import { type Subject, type SubjectOptions, subjectOf } from "./subject.ts";

export interface AnalyseOptions extends SubjectOptions {
  /** A folder for a CSV file of each table and an SVG file of each figure. */
  out?: string;
}

export async function analysePositives(options: AnalyseOptions & PositivesOptions = {}): Promise<Study> {
  const study = await reading(options, (store) =>
    positivesStudy(store, chooseCollection(store, options), options),
  );
  if (!hasFindings(study)) {
    throw new SiglegError(
      "TOO_LITTLE_DATA",
      'There are too few positives to compare with the unlabelled. Add some with "sigleg positives import FILE".',
    );
  }
  return written(study, options);
}

export async function analyseCorpus(options: AnalyseOptions & CorpusOptions = {}): Promise<Study> {
  return written(
    await reading(options, (store) => corpusStudy(store, chooseCollection(store, options), options)),
    options,
  );
}

/** The labelled provisions of one set: by default `default`. */
export async function analyseProvisions(options: AnalyseOptions & { set?: string } = {}): Promise<Study> {
  const { set = DEFAULT_LABEL_SET } = options;
  const study = await reading(options, (store) =>
    provisionsStudy(codebookOf(store, set) ?? [], provisionsIn(store, set)),
  );
  if (!hasFindings(study))
    throw new SiglegError(
      "TOO_LITTLE_DATA",
      `The set "${set}" has no labelled provisions. Add some with "sigleg provisions import FILE".`,
    );
  return written(study, options);
}

export function analyseRobustness(options: AnalyseOptions & RobustnessOptions = {}): Promise<Study> {
  return ofModel(options, (subject) => robustnessStudy(subject, options));
}

export function analyseBudget(options: AnalyseOptions & BudgetOptions = {}): Promise<Study> {
  return ofModel(options, (subject) => budgetStudy(subject, options));
}

/** It needs no store, and uses one only if the table has ids. */
export async function analyseRaters(path: string, options: AnalyseOptions = {}): Promise<Study> {
  checkOptions(options);
  const table = await readRatings(path);
  const usesStore = table.ids && (options.db !== undefined || existsSync(DEFAULT_STORE));
  return usesStore
    ? ofModel(options, (subject) => ratersStudy(table, subject))
    : written(ratersStudy(table), options);
}

/** The grid of an impact model: by default the newest. */
export async function analyseImpact(options: AnalyseOptions = {}): Promise<Study> {
  const study = await reading(options, (store) => {
    const collection = chooseCollection(store, options);
    const scorers = options.model
      ? [chooseScorer(store, collection, options.model)]
      : scorersFor(store, collection);
    return scorers.find(({ card }) => card.impact)?.card.impact?.study;
  });
  if (!study)
    throw new SiglegError(
      "NOT_FOUND",
      'That needs an impact model. Make one with "sigleg train --method impact".',
    );
  return written(study, options);
}

/** The store is locked only to save the result, so a long study does not hold up the morning job. */
async function ofModel(
  options: AnalyseOptions,
  work: (subject: Subject) => Study | Promise<Study>,
): Promise<Study> {
  const { study, checksum } = await reading(options, async (store) => {
    const subject = subjectOf(store, options);
    return { study: await work(subject), checksum: subject.checksum };
  });
  await written(study, options);
  return writing(options, { command: `analyse ${study.name}`, existing: true }, (store, run) => {
    saveStudy(store, run, checksum, study);
    return study;
  });
}

/** A study that found nothing is an error, and leaves no files. */
async function written(study: Study, { out }: AnalyseOptions): Promise<Study> {
  if (!hasFindings(study)) {
    const reasons = study.notes.filter((note) => note.startsWith("Left out"));
    throw new SiglegError(
      "TOO_LITTLE_DATA",
      [`The ${study.name} study has nothing to show.`, ...reasons].join(" "),
    );
  }
  if (out) await (await import("../../connectors/outputs/study-files.ts")).writeStudy(out, study);
  return study;
}
