export type { CoderName } from "../../models/coders/coders.ts";
export type { Dimension, Label } from "../../transforms/provisions/codebook.ts";
export type { Provision } from "../../transforms/provisions/provision.ts";
export { type CodedProvision, type CodeOptions, codeProvisions } from "./code.ts";
export {
  type ImportProvisionsOptions,
  type ImportProvisionsResult,
  importProvisions,
  type ProvisionOptions,
} from "./import.ts";
export { splitProvisions } from "./split.ts";
export type { Experiment } from "./splits.ts";
export { type TrainProvisionsOptions, trainProvisions } from "./train.ts";
export { provisionTree, type TreeOptions } from "./tree.ts";
