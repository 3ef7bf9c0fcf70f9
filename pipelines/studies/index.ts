export type { Figure, Study, StudyTable } from "../../transforms/outputs/study.ts";
export {
  type AnalyseOptions,
  analyseBudget,
  analyseImpact,
  analysePositives,
  analyseRaters,
  analyseRobustness,
} from "./analyse.ts";
export type { BudgetOptions } from "./budget.ts";
export { drawSample, type SampleOptions, type SampleResult } from "./sample.ts";
