/** What every learner from positive and unlabelled rows has in common, the user's own included. */
import type { Design, Wording } from "../../transforms/matrix/sparse.ts";
import type { Contribution } from "./contribution.ts";

export interface Learner<Fitted = unknown> {
  name: string;
  /** Which terms it is given. Default: `rich`. */
  wording?: Wording;
  /** The fewest positives that it can learn from. Default: 2. */
  minPositives?: number;
  /** For an ensemble: how many members it has unless told. */
  ensembleSize?: number;
  /** It names its own cut-off and holds no rows out, so it has no use for a prior. */
  lacksHeldOut?: true;
  fit(input: TrainingSet): Fitting<Fitted> | Promise<Fitting<Fitted>>;
  /** One for each row, from 0 to 1. */
  scores(model: Fitted, rows: Design): ArrayLike<number>;
  /** For each row, what each of its columns adds to its score. */
  contributions?(model: Fitted, rows: Design): (row: number) => Contribution[];
  /** The least that a score could plausibly be. */
  lowerBound?(model: Fitted, score: number): number;
  /** For each member of the model, a weight for each column, in the order of the blocks. */
  weights?(model: Fitted): Iterable<ArrayLike<number>>;
}

export interface TrainingSet {
  /** The rows are in time order. */
  design: Design;
  /** 1 for a known positive, and 0 for an unlabelled row. */
  positive: Uint8Array;
  /** For each column of `design.categories`, whether it is one value of a feature that takes exactly one. */
  oneHot: readonly boolean[];
  seed: number;
  /** The size of an ensemble. */
  members: number;
  /** Keep to the published method, even where it then fails. */
  replicate: boolean;
  runner: Runner;
}

/** How a long fit shows its progress, stops when told and uses threads. */
export interface Runner {
  /** Await it between steps. It throws once the job has been stopped. */
  step(label: string, done: number): Promise<void>;
  /** The results of `run` for each input, in order, on as many threads as are allowed. */
  inParallel<Shared, Input, Result>(work: ParallelWork<Shared, Input, Result>): Promise<Result[]>;
}

export interface ParallelWork<Shared, Input, Result> {
  label: string;
  /** The module that exports `run` under its own name, for a thread to import. */
  module: URL;
  run(shared: Shared, input: Input): Result;
  shared: Shared;
  inputs: readonly Input[];
}

export interface Fitting<Fitted> {
  /** Plain data: JSON, and typed arrays. */
  model: Fitted;
  /** Scores from here up are significant. Without it, five more fits find the score that keeps 85% of positives. */
  cutoff?: number;
  heldOut?: HeldOut;
  fit?: Fit;
  /** What the user should be told. */
  notes?: string[];
}

/** Training rows as scored by fits that never saw them. The classes are in the same proportion as in training. */
export interface HeldOut {
  rows: Int32Array;
  scores: Float64Array;
}

/** How the fit went. */
export interface Fit {
  converged: boolean;
  /** How many models chose each C. */
  costs: Record<string, number>;
  reliableNegatives?: { text: number | null; category: number | null; both: number };
  meanIterations?: number;
}
