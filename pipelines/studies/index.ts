export type { Cell, Figure, Point, Study, StudyTable } from "../../transforms/outputs/study.ts";
export {
  type AnalyseOptions,
  analyseBudget,
  analyseCorpus,
  analyseImpact,
  analysePositives,
  analyseProvisions,
  analyseRaters,
  analyseRobustness,
} from "./analyse.ts";
export type { BudgetOptions } from "./budget.ts";
export type { CorpusOptions } from "./corpus.ts";
export type { PositivesOptions } from "./positives.ts";
export type { RobustnessOptions } from "./robustness.ts";
export { drawSample, type SampleOptions, type SampleResult } from "./sample.ts";
export type { SubjectOptions } from "./subject.ts";
