export { StoreBusyError } from "../../connectors/store/lock.ts";
export { UsageError } from "../../transforms/values/errors.ts";
export { init } from "./init.ts";
export type { CollectionOptions, JobOptions, Reporter } from "./job.ts";
export type { Failure, Ledger } from "./ledger.ts";
export { loadSettings, type Settings } from "./settings.ts";
