/** Reads a row of a directory, or an organisation of the SRA's register, as a listing. */
import type { Reading } from "../records/readings.ts";
import { parseYesNo } from "../tables/cells.ts";
import type { Column } from "../tables/layout.ts";
import { nameKey } from "../text/text.ts";
import { parseCount } from "../values/numbers.ts";
import { siteOf } from "../web/sites.ts";
import { CHAMBERS, LEGAL_500, type Listing, SRA } from "./firm-ids.ts";

/** The directory and year of rows that do not say. */
export interface Edition {
  source?: string;
  year?: number;
}

export type ListingColumn =
  | "name"
  | "year"
  | "website"
  | "source"
  | "companyNumber"
  | "partners"
  | "offices"
  | "practiceAreas"
  | "status"
  | "isListed";

export const LISTING_COLUMNS: Record<ListingColumn, Column> = {
  name: {
    names: [
      "firm",
      "firm name",
      "law firm",
      "name",
      "practice name",
      "organisation",
      "organization",
      "company",
      "company name",
      "employer name",
    ],
    required: true,
  },
  year: { names: ["year", "edition", "edition year", "ranking year"] },
  website: {
    names: [
      "website",
      "url",
      "web",
      "site",
      "homepage",
      "web address",
      "domain",
      "website url",
      "firm website",
    ],
  },
  source: { names: ["source", "directory", "ranking", "publisher", "guide"] },
  companyNumber: {
    names: ["company number", "company no", "company reg no", "crn", "companies house number"],
  },
  partners: { names: ["partners", "number of partners", "no of partners", "partner count"] },
  offices: { names: ["offices", "office locations", "locations"], isList: true },
  practiceAreas: { names: ["practice areas", "work areas", "areas of practice", "practices"], isList: true },
  status: { names: ["authorisation status"] },
  isListed: { names: ["listed", "ranked", "include", "included", "is listed", "is ranked", "in directory"] },
};

const SOURCES: readonly (readonly [RegExp, string])[] = [
  [/legal ?500|\bl500/, LEGAL_500],
  [/chambers/, CHAMBERS],
  [/\bsra\b/, SRA],
];
const UNNAMED_SOURCE = "list";
const PRACTISING: readonly string[] = ["", "YES", "CONDITION"];

/** What the name of a file or a sheet says, as in `legal500-2016.csv`. */
export function editionNamed(name: string): Edition {
  const key = nameKey(name);
  return { source: knownSource(key), year: Number(/(?:19|20)\d\d(?!\d)/.exec(key)?.[0]) || undefined };
}

/** `link` is an address to fall back on where the cell's text is none, as in "Visit website". */
export function listingOf(
  cells: Record<ListingColumn, string>,
  edition: Edition,
  link = "",
): Reading<Listing> {
  if (!PRACTISING.includes(cells.status.toUpperCase()))
    return { status: "skipped", reason: "no longer authorised to practise" };
  if (parseYesNo(cells.isListed) === false)
    return { status: "skipped", reason: "it says that the firm is not listed" };
  if (!cells.name) return { status: "failed", reason: "it names no firm" };
  // An edition such as 2018/19 goes by its first year.
  const year = cells.year
    ? Number(/(?:19|20)\d\d/.exec(cells.year.normalize("NFKC").replace(/^2[,. ]0/, "20"))?.[0])
    : edition.year;
  if (!year)
    return { status: "failed", reason: cells.year ? `"${cells.year}" is not a year` : "it gives no year" };
  const source = cells.source || edition.source || UNNAMED_SOURCE;
  // Spreadsheets take the leading zeros from a company number.
  const companyNumber = cells.companyNumber
    .toUpperCase()
    .replace(/\.0+$|\s/g, "")
    .replace(/^\d+$/, (digits) => digits.padStart(8, "0"));
  const record: Listing = {
    source: knownSource(nameKey(source)) ?? nameKey(source),
    year,
    name: cells.name,
    website: [...cells.website.split(/[\s;,]+/), link].find(isWebsite) ?? null,
    companyNumber: /[1-9]/.test(companyNumber) ? companyNumber : null,
    partners: parseCount(cells.partners.normalize("NFKC").replace(/^\D+|\D+$/g, "")) ?? null,
    offices: cells.offices || null,
    practiceAreas: cells.practiceAreas || null,
  };
  return { status: "read", record };
}

function knownSource(key: string): string | undefined {
  return SOURCES.find(([pattern]) => pattern.test(key))?.[1];
}

function isWebsite(text: string): boolean {
  return !text.includes("@") && siteOf(text) !== undefined;
}

export interface Organisation {
  PracticeName: string | null;
  AuthorisationStatus?: string | null;
  CompanyRegNo?: string | null;
  Websites?: string[] | null;
  WorkArea?: string[] | null;
  Offices?: { OfficeType?: string | null; Town?: string | null; Website?: string | null }[] | null;
}

/** An organisation of the register, under the headings of a directory. */
export function registerRow({
  PracticeName,
  AuthorisationStatus,
  CompanyRegNo,
  Websites,
  WorkArea,
  Offices,
}: Organisation): Record<string, unknown> {
  const offices = (Offices ?? []).toSorted(
    (a, b) => Number(b.OfficeType === "HO") - Number(a.OfficeType === "HO"),
  );
  return {
    firm: PracticeName,
    source: SRA,
    website: [...(Websites ?? []), ...offices.map(({ Website }) => Website)].find(
      (website) => website && siteOf(website.trim()),
    ),
    "company number": CompanyRegNo,
    offices: offices.flatMap(({ Town }) => Town ?? []),
    "practice areas": WorkArea,
    "authorisation status": AuthorisationStatus,
  };
}
