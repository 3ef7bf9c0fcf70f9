import { isDeepStrictEqual } from "node:util";
import { assignmentsIn, listingsIn } from "../../connectors/store/labels/firm-listings.ts";
import { getMilestone, setMilestone } from "../../connectors/store/milestones.ts";
import type { Store } from "../../connectors/store/store.ts";
import { type Firm, identifyFirms } from "../../transforms/firms/firm-ids.ts";
import {
  fixedWindow,
  isListedThroughout,
  type RaterWindow,
  raterWindow,
} from "../../transforms/firms/raters.ts";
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

export function loadFirms(store: Store, options: RaterOptions): RatedFirm[] {
  const firms = identifyFirms(listingsIn(store), assignmentsIn(store));
  const window = windowInUse(store, firms, options);
  return firms.map((firm) => ({
    ...firm,
    rater: options.allFirms === true || isListedThroughout(firm, window),
  }));
}

export function windowInUse(store: Store, firms: readonly Firm[], { raterYears }: RaterOptions): RaterWindow {
  if (raterYears) return raterWindow(firms, parseYears(raterYears));
  return fixedWindow(firms, getMilestone<RaterWindow>(store, MILESTONE) ?? {});
}

/** Fixes the default window, so that a later edition does not rewrite labels. Returns it if it is new or has changed. */
export function pinRaterWindow(store: Store, run: number, firms: readonly Firm[]): RaterWindow | undefined {
  const window = windowInUse(store, firms, {});
  if (firms.length === 0 || isDeepStrictEqual(window, getMilestone(store, MILESTONE))) return undefined;
  setMilestone(store, run, MILESTONE, window);
  return window;
}
