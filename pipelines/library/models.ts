/** `sigleg/models`: learners, solvers and measures, on sparse matrices. */

export { calibrate, probabilityAt } from "../../models/evaluation/calibration.ts";
export { cutoffForRecall, cutoffForShare, evaluate } from "../../models/evaluation/metrics.ts";
export { ranker } from "../../models/learners/ranker.ts";
export { rocchioSvm } from "../../models/learners/rocchio-svm/learner.ts";
export { fitLogistic, sigmoid } from "../../models/solvers/logistic.ts";
export { seededRandom } from "../../models/solvers/random.ts";
export { fitRidge } from "../../models/solvers/ridge.ts";
export { solveSvm, svmProblem } from "../../models/solvers/svm.ts";
export { fitGlm } from "../../models/statistics/glm.ts";
export { fitGradedResponse } from "../../models/statistics/graded-response.ts";
export { krippendorff } from "../../models/statistics/krippendorff.ts";
export { runnerFor } from "../learning/runner.ts";
export type * from "./types.ts";
