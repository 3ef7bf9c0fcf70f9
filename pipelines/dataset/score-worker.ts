import { workerData } from "piscina";
import { loadModel } from "../learning/load-model.ts";
import { whyUnscored } from "../learning/scorer.ts";
import type { DocumentsTask } from "./alongside.ts";

const { card, body } = workerData;
const model = loadModel(card, body, {});

/** The scores of those documents that the model can score. */
export function runTask(task: string): Float64Array {
  const { documents }: DocumentsTask = JSON.parse(task);
  return model.scores(documents.filter((document) => !whyUnscored(document, card)));
}
