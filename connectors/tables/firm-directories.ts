/** Lists of law firms: directory tables as users keep them, and the register of the Solicitors Regulation Authority. */

import { createReadStream, statSync } from "node:fs";
import { basename } from "node:path";
import { pipeline, Readable } from "node:stream";
import { DecodeStream } from "encoding-sniffer";
import pick from "stream-json/filters/pick.js";
import streamArray from "stream-json/streamers/stream-array.js";
import { CHAMBERS, LEGAL_500, type Listing, SRA } from "../../transforms/firms/firm-ids.ts";
import type { Reading } from "../../transforms/records/readings.ts";
import { nameKey } from "../../transforms/text/text.ts";
import { DEPTHS, requireSize } from "../../transforms/values/limits.ts";
import { parseCount } from "../../transforms/values/numbers.ts";
import { siteOf } from "../../transforms/web/sites.ts";
import { aboutFile } from "../files/files.ts";
import { metered } from "../files/unpack.ts";
import type { HttpClient } from "../http/client.ts";
import { HttpError } from "../http/errors.ts";
import { gridOf } from "./grid.ts";
import { readTable, requireRows, type Table } from "./read.ts";
import { tableOf } from "./table.ts";

/** For rows that do not say. */
export interface Edition {
  source?: string;
  year?: number;
}

export type ListingReading = Reading<Listing> & { line: number };

const COLUMNS = {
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
  offices: { names: ["offices", "office locations", "locations"] },
  practiceAreas: { names: ["practice areas", "work areas", "areas of practice", "practices"] },
  status: { names: ["authorisation status"] },
} as const;
type Cells = Table<keyof typeof COLUMNS>["rows"][number]["cells"];

const SOURCES: readonly (readonly [RegExp, string])[] = [
  [/legal ?500|\bl500/, LEGAL_500],
  [/chambers/, CHAMBERS],
  [/\bsra\b/, SRA],
];
const UNNAMED_SOURCE = "list";
const PRACTISING: readonly string[] = ["", "YES", "CONDITION"];

/** The file's name may give the directory and the year, as in `legal500-2016.csv`. */
export async function readDirectory(
  path: string,
  given: Edition,
  thisYear: number,
): Promise<ListingReading[]> {
  const table = /\.json$/i.test(path)
    ? await aboutFile(path, () => {
        requireSize("a list in JSON", statSync(path).size);
        return jsonTable(createReadStream(path));
      })
    : await readTable(path, COLUMNS);
  requireRows(path, table.rows);
  const name = nameKey(basename(path));
  const named = Number(/(?:19|20)\d\d(?!\d)/.exec(name)?.[0]) || undefined;
  const edition = {
    source: given.source ?? knownSource(name),
    year: given.year ?? named ?? (table.headings.year ? undefined : thisYear),
  };
  return table.rows.map(({ line, cells }) => ({ ...listingOf(cells, edition), line }));
}

export async function fetchRegister(
  http: HttpClient,
  url: URL,
  key: string,
  year: number,
): Promise<ListingReading[]> {
  let readings: ListingReading[] | undefined;
  const { status } = await http.get(url, {
    isApi: true,
    headers: { "ocp-apim-subscription-key": key },
    async consume(_, body): Promise<void> {
      readings = (await jsonTable(body)).rows.map(({ line, cells }) => ({
        ...listingOf(cells, { year }),
        line,
      }));
    },
  });
  if (!readings)
    throw new HttpError(
      url,
      `the register answered HTTP ${status}${status === 401 ? ". Check SIGLEG_SRA_KEY" : ""}`,
    );
  return readings;
}

/** The records are a bare array, or the first array within an object. The register is far larger than what is kept of it. */
async function jsonTable(bytes: Readable): Promise<Table<keyof typeof COLUMNS>> {
  const firstArray = pick.withParserAsStream({
    maxDepth: DEPTHS.JSON,
    once: true,
    filter: (path, token) => path.length <= 1 && token.name === "startArray",
  });
  const records: Record<string, unknown>[] = [];
  for await (const { value } of pipeline(
    Readable.from(metered(bytes, (size) => requireSize("a list in JSON", size))),
    new DecodeStream({ defaultEncoding: "utf-8" }),
    firstArray,
    streamArray.asStream(),
    () => undefined,
  )) {
    records.push(value?.PracticeName === undefined ? value : registerRow(value));
  }
  if (records.length === 0) throw new Error("it holds no list of records");
  const header = [...new Set(records.flatMap((record) => Object.keys(record ?? {})))];
  const cells = records.map((record) => header.map((field) => [record?.[field] ?? []].flat().join("; ")));
  const table = tableOf(
    "",
    [gridOf([header, ...cells].map((cells, line) => ({ line: line + 1, cells })))],
    COLUMNS,
  );
  const rows = [];
  for await (const batch of table.rows())
    for (const row of batch)
      if (row.status === "read") rows.push({ ...row.record, line: row.record.line - 1 });
  return { ...table, rows };
}

interface Organisation {
  PracticeName: string | null;
  AuthorisationStatus?: string | null;
  CompanyRegNo?: string | null;
  Websites?: string[] | null;
  WorkArea?: string[] | null;
  Offices?: { OfficeType?: string | null; Town?: string | null; Website?: string | null }[] | null;
}

function registerRow({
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

function listingOf(cells: Cells, edition: Edition): Reading<Listing> {
  if (!PRACTISING.includes(cells.status.toUpperCase()))
    return { status: "skipped", reason: "no longer authorised to practise" };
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
    website: cells.website.split(/[\s;,]+/).find(siteOf) ?? null,
    companyNumber: /[1-9]/.test(companyNumber) ? companyNumber : null,
    partners: parseCount(cells.partners.replace(/^\D+|\D+$/g, "")) ?? null,
    offices: cells.offices || null,
    practiceAreas: cells.practiceAreas || null,
  };
  return { status: "read", record };
}

function knownSource(key: string): string | undefined {
  return SOURCES.find(([pattern]) => pattern.test(key))?.[1];
}
