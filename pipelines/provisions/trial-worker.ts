import { workerData } from "piscina";
import { runTrial, type Scores, type Trial } from "../../models/coders/coding-trial.ts";

export function runTask(trial: Trial): Scores[][] {
  return runTrial(workerData, trial);
}
