import type { Store } from "../../connectors/store/store.ts";
import type { CitationFinder } from "../../transforms/citations/finder.ts";
import type { Ledger } from "../../transforms/records/ledger.ts";
import type { Site } from "../../transforms/web/sites.ts";
import type { Reporter } from "../runtime/job.ts";

/** What the harvesters of one run share. */
export interface Harvest {
  store: Store;
  run: number;
  find: CitationFinder;
  /** The raters' sites, by key. */
  sites: ReadonlyMap<string, Site>;
  /** Counts pages. */
  ledger: Ledger;
  /** Trouble with one site, which fails nothing. */
  warnings: string[];
  /** The raters whose pages are to be judged when the harvesters are done. */
  touched: Set<string>;
  now(): Date;
  reporter?: Reporter;
}
