export { StoreBusyError } from "../../connectors/store/lock.ts";
export type { Failure, Ledger } from "../../transforms/records/ledger.ts";
export { type ErrorCode, SiglegError, UsageError } from "../../transforms/values/errors.ts";
export { init } from "./init.ts";
export type { CollectionOptions, JobOptions } from "./job.ts";
export type { Parts } from "./parts.ts";
export type { Reporter } from "./reporter.ts";
export { loadSettings, type Settings } from "./settings.ts";
