import type { LegislationSite } from "../../connectors/legislation/site.ts";
import type { Store } from "../../connectors/store/store.ts";
import type { Ledger } from "../../transforms/records/ledger.ts";
import type { Scorer } from "../learning/scorer.ts";
import type { Reporter } from "../runtime/job.ts";

/** What the steps of one refresh share. */
export interface Refresh {
  store: Store;
  run: number;
  site: LegislationSite;
  ledger: Ledger;
  /** The digest's model, which also decides what is fetched first. */
  scorer: Scorer;
  types: readonly string[];
  /** The instruments asked for so far. None is asked for twice in a run. */
  tried: Set<string>;
  now(): Date;
  reporter?: Reporter;
}

/** Says whether there is room for another request. */
export type Budget = () => boolean;

/** Counts from now. */
export function budget({ site, now }: Refresh, requests: number, deadline: number): Budget {
  const limit = site.requests + requests;
  return () => site.requests < limit && now().getTime() < deadline;
}
