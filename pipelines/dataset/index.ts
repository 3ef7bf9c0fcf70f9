export { type BuildOptions, type BuildResult, build } from "./build.ts";
export { type Difference, diff } from "./diff.ts";
export { type ExportOptions, type ExportResult, exportDocuments } from "./export.ts";
export type { Manifest, Provenance } from "./manifest.ts";
export { type Verification, verify } from "./verify.ts";
