/** The publisher's list of one type's instruments of one year, 500 to a page, as a source. */
import { readListingEntry } from "../../transforms/legislation/atom.ts";
import { isDue, nextPatientTry } from "../../transforms/legislation/log-retries.ts";
import type { SourcedReading } from "../../transforms/records/readings.ts";
import type { InstrumentRecord } from "../../transforms/records/records.ts";
import type { Batch, Source } from "../source.ts";
import type { SiteIo } from "./health.ts";
import { type ListingCursor, listingCursorName } from "./listing-cursor.ts";
import type { Download, ListingName, ListingOrder } from "./site.ts";

export interface ListingCheckpoint extends ListingCursor {
  /** The page as it came. It belongs in the store, but not in the cursor. */
  download?: Download;
}

interface ListingPage {
  readings: SourcedReading<InstrumentRecord>[];
  download?: Download;
  hasNext: boolean;
  isFailed?: boolean;
}

const KIND = "listings";
/** A listing that lags the log, or is in another order, must not use up the requests that texts need. */
const MOST_FRUITLESS_PAGES = 3;

/** The whole listing. A page that fails is put off, and later runs carry on from it. */
export function listingSource(listing: ListingName): Source<InstrumentRecord, ListingCheckpoint, SiteIo> {
  const { type, year } = listing;
  return {
    name: listingCursorName(listing),
    async *read(
      stored: ListingCursor | undefined,
      io: SiteIo,
    ): AsyncGenerator<Batch<InstrumentRecord, ListingCheckpoint>> {
      let {
        nextPage,
        texts,
        attempts = 0,
        due,
      }: ListingCursor = stored ?? { type, year, nextPage: 1, texts: "unwanted" };
      while (nextPage !== null && isDue(due, io.now())) {
        const page = await readPage(listing, nextPage, "title", io);
        if (!page) return;
        const { readings, download, hasNext, isFailed } = page;
        if (isFailed) {
          due = nextPatientTry(attempts, io.now());
          return yield { readings, state: { type, year, nextPage, texts, attempts: attempts + 1, due } };
        }
        nextPage = hasNext ? nextPage + 1 : null;
        attempts = 0;
        yield { readings, state: { type, year, nextPage, texts, download } };
      }
    },
  };
}

/** The newest pages of a listing, as far as they hold the instruments named. It keeps no cursor. */
export function summarySource(
  listing: ListingName,
  ids: readonly string[],
): Source<InstrumentRecord, Download, SiteIo> {
  return {
    name: `summaries ${listing.type}/${listing.year}`,
    async *read(_: unknown, io: SiteIo): AsyncGenerator<Batch<InstrumentRecord, Download>> {
      const sought = new Set(ids);
      for (let number = 1, fruitless = 0; sought.size > 0 && fruitless < MOST_FRUITLESS_PAGES; number++) {
        const page = await readPage(listing, number, "published", io);
        if (!page) return;
        const { readings, download, hasNext } = page;
        yield { readings, state: download };
        const found = readings.map(
          (reading) => reading.status === "read" && sought.delete(reading.record.id),
        );
        // Listings are cached for an hour, so the very newest may be on no page.
        const isPastThem = found.includes(true) && !found.at(-1);
        if (!hasNext || isPastThem) return;
        if (!found.includes(true)) fruitless++;
      }
    },
  };
}

/** Undefined when nothing more may be asked for. */
async function readPage(
  listing: ListingName,
  page: number,
  order: ListingOrder,
  io: SiteIo,
): Promise<ListingPage | undefined> {
  const { site, health } = io;
  if (!io.hasRoom() || !health.mayAskFor(KIND)) return undefined;
  const attempt = await health.attempt(KIND, () => site.listingPage(listing, page, order));
  if (attempt.status === "down") return undefined;
  if (attempt.status === "failed") {
    const source = `the listing of ${listing.type}/${listing.year}, page ${page}`;
    return {
      readings: [{ status: "failed", source, reason: attempt.error.problem }],
      hasNext: false,
      isFailed: true,
    };
  }
  const { answer } = attempt;
  if (answer === "missing" && !(await health.servesKnownInstrument())) return undefined;
  if (typeof answer === "string") return { readings: [], hasNext: false };
  const { feed, ...download } = answer;
  return {
    readings: feed.entries.map((entry) => ({ ...readListingEntry(entry), source: download.path })),
    download,
    hasNext: feed.hasNext && feed.entries.length > 0,
  };
}
