export type { Calibration, Estimate } from "../../models/evaluation/calibration.ts";
export type { Metrics } from "../../models/evaluation/metrics.ts";
export { type ExplainOptions, type Explanation, explain } from "./explain.ts";
export type { ModelCard } from "./model-card.ts";
export { type ListedModel, listModels, useModel } from "./model-choice.ts";
export { type Ranked, type Ranking, type ScoreOptions, score } from "./score.ts";
export type { Method, TrainSettings } from "./settings.ts";
export { type TrainOptions, train } from "./train.ts";
export type { CutOptions } from "./with-cut.ts";
