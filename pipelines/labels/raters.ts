import { assignmentsIn, listingsIn } from "../../connectors/store/labels/firm-listings.ts";
import { getMilestone, setMilestone } from "../../connectors/store/milestones.ts";
import type { Store } from "../../connectors/store/store.ts";
import { type Firm, identifyFirms } from "../../transforms/firms/firm-ids.ts";
import { isListedThroughout, type RaterWindow, raterWindow } from "../../transforms/firms/raters.ts";
import { parseYears } from "../../transforms/values/period.ts";

export interface RaterOptions {
  /**
   * Raters are the firms that one directory lists in every one of these years, as in `2009-2016`.
   * Default: the editions held at the first harvest.
   */
  raterYears?: string;
  /** Every firm is a rater. */
  allFirms?: boolean;
}

export type RatedFirm = Firm & { rater: boolean };

const MILESTONE = "rater window";

export function loadFirms(store: Store, { raterYears, allFirms = false }: RaterOptions): RatedFirm[] {
  const firms = identifyFirms(listingsIn(store), assignmentsIn(store));
  const window = raterYears
    ? raterWindow(firms, parseYears(raterYears))
    : (getMilestone<RaterWindow>(store, MILESTONE) ?? raterWindow(firms));
  return firms.map((firm) => ({ ...firm, rater: allFirms || isListedThroughout(firm, window) }));
}

/** Fixes the default window, so that a later edition does not rewrite labels. Returns it if it was not fixed before. */
export function pinRaterWindow(store: Store, run: number, firms: readonly Firm[]): RaterWindow | undefined {
  if (firms.length === 0 || getMilestone(store, MILESTONE)) return undefined;
  const window = raterWindow(firms);
  setMilestone(store, run, MILESTONE, window);
  return window;
}
