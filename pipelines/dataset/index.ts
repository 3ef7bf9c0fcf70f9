export type { Resource } from "../../connectors/outputs/data-package.ts";
export type { RunMark } from "../../connectors/store/as-of.ts";
export type { Field } from "../../transforms/records/fields.ts";
export { type BuildOptions, type BuildResult, build } from "./build.ts";
export { type Difference, diff } from "./diff.ts";
export { type ExportOptions, type ExportResult, exportDocuments } from "./export.ts";
export type { Manifest, Provenance } from "./manifest.ts";
export { type Verification, verify } from "./verify.ts";
