import { workerData } from "piscina";
import { runTrial, type Scores, type Trial } from "../../models/coders/coding-trial.ts";

export default function runOneTrial(trial: Trial): Scores[][] {
  return runTrial(workerData, trial);
}
