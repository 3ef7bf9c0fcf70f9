import { addAssignment } from "../../connectors/store/labels/firm-listings.ts";
import type { Decision } from "../../transforms/firms/firm-ids.ts";
import { firmKey } from "../../transforms/firms/firm-names.ts";
import { SiglegError, UsageError } from "../../transforms/values/errors.ts";
import { siteOf } from "../../transforms/web/sites.ts";
import { type JobOptions, reading, writing } from "../runtime/job.ts";
import { loadFirms, type RatedFirm, type RaterOptions } from "./raters.ts";

export interface FirmOptions extends JobOptions, RaterOptions {}

export interface ListedFirm {
  fid: string;
  /** The latest first. */
  names: string[];
  websites: string[];
  rater: boolean;
}

export interface ExplainedFirm extends ListedFirm {
  /** Each listing, in the order in which they were decided, with why it has this ID. */
  decisions: Decision[];
}

export function listFirms(options: FirmOptions = {}): Promise<ListedFirm[]> {
  return reading(options, (store) => loadFirms(store, options).map(listed));
}

/** The firms that an ID, name or website refers to. */
export function explainFirm(reference: string, options: FirmOptions = {}): Promise<ExplainedFirm[]> {
  return reading(options, (store) => firmsMeant(loadFirms(store, options), reference));
}

/** Overrules the matching: listings under `name` get the ID `fid`. An existing ID joins two firms, and a new one splits one. */
export function assignFirm(
  name: string,
  fid: string,
  options: FirmOptions & { year?: number } = {},
): Promise<ExplainedFirm[]> {
  return writing(options, { command: "firms assign", existing: true }, (store, run) => {
    if (!/^[\p{L}\p{N}-]+$/u.test(fid))
      throw new UsageError(`"${fid}" cannot be a firm ID. Keep to letters, digits and hyphens.`);
    const { year = null } = options;
    const listings = loadFirms(store, options).flatMap(({ decisions }) => decisions);
    if (
      !listings.some(
        (listing) => firmKey(listing.name) === firmKey(name) && (year ?? listing.year) === listing.year,
      )
    ) {
      throw new SiglegError(
        "NOT_FOUND",
        `No firm is listed as "${name}"${year ? ` in ${year}` : ""}. See "sigleg firms list".`,
      );
    }
    addAssignment(store, run, { name, year, fid });
    return firmsMeant(loadFirms(store, options), fid);
  });
}

function firmsMeant(firms: readonly RatedFirm[], reference: string): ExplainedFirm[] {
  const site = siteOf(reference)?.key;
  const meant = firms.filter(
    ({ fid, names, sites }) =>
      fid === reference ||
      names.some((name) => firmKey(name) === firmKey(reference)) ||
      sites.some(({ key }) => key === site),
  );
  if (meant.length === 0)
    throw new SiglegError(
      "NOT_FOUND",
      `No firm has the ID, name or website "${reference}". See "sigleg firms list".`,
    );
  return meant.map((firm) => ({ ...listed(firm), decisions: firm.decisions }));
}

function listed({ fid, names, sites, rater }: RatedFirm): ListedFirm {
  return { fid, names, websites: sites.map(({ key }) => key), rater };
}
