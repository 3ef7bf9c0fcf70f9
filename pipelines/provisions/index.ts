export type { Provision } from "../../transforms/provisions/provision.ts";
export { type CodedProvision, type CodeOptions, codeProvisions } from "./code.ts";
export {
  type ImportProvisionsOptions,
  type ImportProvisionsResult,
  importProvisions,
} from "./import.ts";
export { splitProvisions } from "./split.ts";
export { type TrainProvisionsOptions, trainProvisions } from "./train.ts";
export { provisionTree, type TreeOptions } from "./tree.ts";
