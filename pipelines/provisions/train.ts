/** Measures the coders, and keeps the settings that `provisions code` will use. */

import { getCursor, setCursor } from "../../connectors/store/cursors.ts";
import { DEFAULT_LABEL_SET } from "../../connectors/store/labels/labels.ts";
import type { Store } from "../../connectors/store/store.ts";
import { NO_MODEL, saveStudy } from "../../connectors/store/studies.ts";
import { readPatterns } from "../../connectors/tables/codebooks.ts";
import { CODERS, type CoderName } from "../../models/coders/coders.ts";
import type { CodingTask, Scores, Trial } from "../../models/coders/coding-trial.ts";
import { mean, percentileInterval } from "../../models/statistics/summaries.ts";
import { type Study, studyOf, tableOf } from "../../transforms/outputs/study.ts";
import { counted } from "../../transforms/text/text.ts";
import { groupedBy } from "../../transforms/values/collections.ts";
import { SiglegError } from "../../transforms/values/errors.ts";
import { reading, writing } from "../runtime/job.ts";
import type { ProvisionOptions } from "./import.ts";
import { drawDocuments, EXPERIMENTS, type Experiment, splitsOf } from "./splits.ts";
import { type Labelled, loadLabelled, taskOf } from "./task.ts";
import { runTrials } from "./trials.ts";

export interface TrainProvisionsOptions extends ProvisionOptions {
  /** The coders to measure. The first is the one that codes. Default: all, `linear` first. */
  coders?: CoderName[];
  /** Default: all. */
  experiments?: Experiment[];
  /** How many splits. Default: 20. */
  repeats?: number;
  /** A file of regular expressions, one to a line, each of which becomes a feature. */
  patterns?: string;
  seed?: number;
  threads?: number;
  /** A folder for the tables and figures. */
  out?: string;
}

export interface CoderSettings {
  coder: CoderName;
  patterns: string[];
}

type Run = Trial & { experiment: Experiment; jurisdiction: string };
type Summary = Scores & Record<"f1Low" | "f1High" | "splits", number>;

const DEFAULT_REPEATS = 20;
const MIN_PROVISIONS = 20;

export function coderSettings(store: Store, set: string = DEFAULT_LABEL_SET): CoderSettings {
  return getCursor<CoderSettings>(store, `coder ${set}`) ?? { coder: "linear", patterns: [] };
}

export async function trainProvisions(options: TrainProvisionsOptions = {}): Promise<Study> {
  const {
    set = DEFAULT_LABEL_SET,
    coders = [...CODERS],
    experiments = [...EXPERIMENTS],
    repeats = DEFAULT_REPEATS,
    seed = 1,
  } = options;
  const patterns = options.patterns ? await readPatterns(options.patterns) : [];
  const labelled = await reading(options, (store) => loadLabelled(store, set));
  const { codebook, rows } = labelled;
  const { task } = taskOf(codebook, rows, patterns);
  const { jurisdictions, notes } = usableJurisdictions(labelled, task);
  const hasKeywords = codebook.some(({ labels }) => labels.some(({ keywords }) => keywords.length > 0));
  const measured = coders.filter((coder) => coder !== "keywords" || hasKeywords);
  if (measured.length < coders.length)
    notes.push("Left out: the keyword baseline, as the codebook has no keywords.");
  const draws = drawDocuments(rows, repeats, seed);
  const runs = experiments.flatMap((experiment) =>
    (experiment === "pooled" ? ["all"] : jurisdictions).flatMap((jurisdiction) => {
      const splits = splitsOf(
        experiment,
        draws,
        (row) => experiment === "pooled" || rows[row].jurisdiction === jurisdiction,
      );
      if (splits.length === 0)
        notes.push(
          `Left out: ${experiment} for ${jurisdiction}, which needs several documents${experiment === "cross" ? " and another jurisdiction" : ""}.`,
        );
      return measured.flatMap((coder) =>
        splits.map((split): Run => ({ ...split, coder, experiment, jurisdiction })),
      );
    }),
  );
  if (runs.length === 0)
    throw new SiglegError("TOO_LITTLE_DATA", `There is nothing to measure. ${notes.join(" ")}`);

  const scores = await runTrials(task, runs, options);
  const groups = [
    ...groupedBy(
      runs.keys(),
      (i) => `${runs[i].experiment} ${runs[i].jurisdiction} ${runs[i].coder}`,
    ).values(),
  ].map((members) => {
    const { experiment, jurisdiction, coder } = runs[members[0]];
    return { names: { experiment, jurisdiction, coder }, bySplit: members.flatMap((i) => scores[i]) };
  });
  const overall = groups.map(({ names, bySplit }) => ({ ...names, ...summaryOf(bySplit.map(meanOf)) }));
  const byDimension = groups.flatMap(({ names, bySplit }) =>
    codebook.map(({ name }, i) => ({
      ...names,
      dimension: name,
      ...summaryOf(bySplit.map((own) => own[i])),
    })),
  );
  const study = studyOf(
    `provisions-${set.replace(/\W+/g, "-")}`,
    `Provision coding${set === DEFAULT_LABEL_SET ? "" : `: ${set}`}`,
    [
      {
        notes: [
          `${counted(rows.length, "provision")}. Each split holds out a document with probability 0.2. Figures are means over labels, dimensions and splits, and the range holds 95% of the splits.`,
          ...labelled.notes,
          ...notes,
        ],
        tables: [
          tableOf("experiments", "Experiments", overall),
          tableOf(
            "pooled",
            "By dimension, all jurisdictions together",
            byDimension.filter(({ experiment }) => experiment === "pooled"),
          ),
          { ...tableOf("dimensions", "By dimension", byDimension), isData: true },
        ],
        figures: [...groupedBy(overall, ({ jurisdiction }) => jurisdiction)].map(([jurisdiction, own]) => ({
          name: `f1-${jurisdiction.replace(/[^\p{L}\p{N}]+/gu, "-")}`,
          title: `F1: ${jurisdiction}`,
          kind: "intervals",
          yLabel: "F1",
          points: own.map(({ experiment, coder, f1, f1Low, f1High }) => ({
            series: coder,
            x: `${experiment}, ${coder}`,
            y: f1,
            low: f1Low,
            high: f1High,
          })),
        })),
      },
    ],
  );
  if (options.out)
    await (await import("../../connectors/outputs/study-files.ts")).writeStudy(options.out, study);
  return writing(options, { command: "provisions train", existing: true }, (store, run) => {
    setCursor(store, `coder ${set}`, {
      coder: coders[0],
      patterns: patterns.map(({ source }) => source),
    } satisfies CoderSettings);
    saveStudy(store, run, NO_MODEL, study);
    return study;
  });
}

function usableJurisdictions(
  { codebook, rows }: Labelled,
  { targets }: CodingTask,
): { jurisdictions: string[]; notes: string[] } {
  const notes: string[] = [];
  const lacking = (own: readonly number[]): string[] =>
    codebook.flatMap(({ name }, i) =>
      own.some((row) => targets[i].isCoded[row] && targets[i].truth.some((has) => has[row])) ? [] : name,
    );
  if (lacking([...rows.keys()]).length === codebook.length)
    throw new SiglegError(
      "TOO_LITTLE_DATA",
      "No provision has a positive label, so there is nothing to learn.",
    );
  const jurisdictions = [...groupedBy(rows.keys(), (row) => rows[row].jurisdiction)].flatMap(
    ([jurisdiction, own]) => {
      const without = lacking(own);
      const obstacle =
        without.length === codebook.length
          ? "no positives"
          : own.length < MIN_PROVISIONS && `only ${counted(own.length, "provision")}`;
      if (obstacle)
        notes.push(
          `${jurisdiction} has ${obstacle}, so it is learned from but has no experiments of its own.`,
        );
      else if (without.length > 0)
        notes.push(`${jurisdiction} has no positives for ${without.join(", ")}, which its F1 leaves out.`);
      return obstacle ? [] : jurisdiction;
    },
  );
  return { jurisdictions, notes };
}

function meanOf(scores: readonly Scores[]): Scores {
  const of = (metric: keyof Scores): number => mean(scores.map((own) => own[metric]).filter(Number.isFinite));
  return { precision: of("precision"), recall: of("recall"), f1: of("f1"), accuracy: of("accuracy") };
}

function summaryOf(bySplit: readonly Scores[]): Summary {
  const { accuracy, ...means } = meanOf(bySplit);
  const f1s = bySplit.map(({ f1 }) => f1).filter(Number.isFinite);
  const { low, high } = percentileInterval(f1s);
  return { splits: f1s.length, ...means, f1Low: low, f1High: high, accuracy };
}
