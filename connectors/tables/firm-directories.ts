/** Lists of law firms: directory tables as users keep them, and the register of the Solicitors Regulation Authority. */
import { basename } from "node:path";
import { buffer } from "node:stream/consumers";
import type { Listing } from "../../transforms/firms/firm-ids.ts";
import {
  type Edition,
  editionNamed,
  LISTING_COLUMNS,
  type ListingColumn,
  listingOf,
  type Organisation,
  registerRow,
} from "../../transforms/firms/listing-rows.ts";
import { grouped } from "../../transforms/text/text.ts";
import { distinct } from "../../transforms/values/collections.ts";
import { SiglegError } from "../../transforms/values/errors.ts";
import { LimitError, requireSize } from "../../transforms/values/limits.ts";
import { siteOf } from "../../transforms/web/sites.ts";
import { aboutFile, readWithin } from "../files/files.ts";
import { metered } from "../files/unpack.ts";
import type { HttpClient } from "../http/client.ts";
import { HttpError } from "../http/errors.ts";
import type { LocalIo, Source } from "../source.ts";
import { type OpenTable, openTable, tableSource } from "./read.ts";

export type Directory = OpenTable<ListingColumn>;

/** Firms are matched in memory. The register of every solicitors' firm is far shorter. */
const MAX_LISTINGS = 100_000;

export async function openDirectory(path: string): Promise<Directory> {
  const directory = /\.json$/i.test(path)
    ? await aboutFile(path, () => jsonDirectory(path, readWithin(path, "a list in JSON")))
    : await openTable(path, LISTING_COLUMNS);
  let rows = 0;
  for await (const { length } of directory.rows()) {
    rows += length;
    if (rows > MAX_LISTINGS)
      throw new LimitError(`${path}: it has more than the limit of ${grouped(MAX_LISTINGS)} listings`);
  }
  return directory;
}

export async function fetchRegister(
  http: HttpClient,
  url: URL,
  key: string,
  name: string,
): Promise<Directory> {
  let bytes: Buffer | undefined;
  const { status } = await http.get(url, {
    isApi: true,
    headers: { "ocp-apim-subscription-key": key },
    async consume(_, body): Promise<void> {
      bytes = await buffer(metered(body, (size) => requireSize("a list in JSON", size)));
    },
  });
  if (!bytes)
    throw new HttpError(
      url,
      `the register answered HTTP ${status}${status === 401 ? ". Check SIGLEG_SRA_KEY" : ""}`,
    );
  const answer = bytes;
  return aboutFile(name, () => jsonDirectory(name, answer));
}

/** A row's directory and year are its own, or else those given, or else what its sheet's or file's name says. */
export function listingSource(
  directory: Directory,
  given: Edition,
  thisYear: number,
): Source<Listing, never, LocalIo> {
  requireRowPerEdition(directory, given);
  const ofFile = editionNamed(basename(directory.path));
  const editions = new Map(
    directory.sheets.map((sheet) => {
      const ofSheet = editionNamed(sheet.name ?? "");
      const source = given.source ?? ofSheet.source ?? ofFile.source;
      const year = given.year ?? ofSheet.year ?? ofFile.year ?? (sheet.headings.year ? undefined : thisYear);
      return [sheet, { source, year }];
    }),
  );
  // Links that all lead to one site are a directory's own pages, and would make its firms one.
  const leadApart = (["website", "name"] as const).filter((column) => {
    const linked = directory.firstRows.filter(({ links }) => links?.[column]);
    const sites = distinct(linked.map(({ links }) => siteOf(links?.[column] ?? "")?.home.split("/")[2]));
    return 2 * sites.length > distinct(linked.map(({ cells }) => cells.name)).length;
  });
  return tableSource(directory, ({ cells, links, sheet }) =>
    listingOf(cells, editions.get(sheet) ?? {}, leadApart.map((column) => links?.[column]).find(Boolean)),
  );
}

/** A column for each year would read as one edition that lists every firm. */
function requireRowPerEdition({ path, sheets }: Directory, given: Edition): void {
  for (const { name = "", header, headings } of sheets) {
    const years = distinct(header.flatMap((heading) => editionNamed(heading).year ?? []));
    const isDated = headings.year || given.year || editionNamed(`${name} ${basename(path)}`).year;
    if (years.length < 2 || isDated) continue;
    throw new SiglegError(
      "BAD_INPUT",
      `${path}: it has a column for each of ${years.join(", ")}. Give each firm a row for each year that lists it, with a column "year". If all are of one edition, give --year`,
    );
  }
}

async function jsonDirectory(path: string, bytes: Buffer): Promise<Directory> {
  const { jsonTable } = await import("./json-list.ts");
  return jsonTable(path, bytes, LISTING_COLUMNS, {
    maxRecords: MAX_LISTINGS,
    reshape: (record) => ("PracticeName" in record ? registerRow(record as Organisation) : record),
  });
}
