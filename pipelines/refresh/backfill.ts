/** Fills past years from their listings, and queues each instrument's XML. None of it is news. */
import { type ListingCursor, listingCursorName } from "../../connectors/legislation/listing-cursor.ts";
import { type ListingCheckpoint, listingSource } from "../../connectors/legislation/listing-source.ts";
import { getCursor, setCursor } from "../../connectors/store/cursors.ts";
import { documentsIn } from "../../connectors/store/documents/documents.ts";
import { saveDownload } from "../../connectors/store/monitoring/downloads.ts";
import { queueForBackfill } from "../../connectors/store/monitoring/fetch-queue.ts";
import { unfinishedListings } from "../../connectors/store/monitoring/progress.ts";
import type { Store } from "../../connectors/store/store.ts";
import { LEGISLATION } from "../../transforms/records/records.ts";
import { UsageError } from "../../transforms/values/errors.ts";
import { parseYears } from "../../transforms/values/period.ts";
import type { Scorer } from "../learning/scorer.ts";
import type { Budget, Intake } from "./intake.ts";

export interface Years {
  from: number;
  to: number;
}

const FIRST_YEAR_OF_INSTRUMENTS = 1948;

export function yearsToBackfill(text: string, thisYear: number): Years {
  const { from, to } = parseYears(text);
  if (from > thisYear || to < FIRST_YEAR_OF_INSTRUMENTS)
    throw new UsageError(`There are no statutory instruments of ${text} to backfill.`);
  return { from: Math.max(from, FIRST_YEAR_OF_INSTRUMENTS), to: Math.min(to, thisYear) };
}

/** Notes what to fill, so that later runs carry on without being asked again. */
export function planBackfill(
  store: Store,
  types: readonly string[],
  years: Years,
  { withTexts }: { withTexts: boolean },
): void {
  store.transaction(() => {
    for (let year = years.from; year <= years.to; year++) {
      for (const type of types) {
        const unread: ListingCursor = { type, year, nextPage: 1, texts: "unwanted" };
        const listing = getCursor<ListingCursor>(store, listingCursorName(unread)) ?? unread;
        saveCursor(
          store,
          withTexts && listing.texts === "unwanted" ? { ...listing, texts: "wanted" } : listing,
        );
      }
    }
  });
}

export async function readListings(intake: Intake, scorer: Scorer, budget: Budget): Promise<void> {
  const { store } = intake;
  for (const planned of unfinishedListings(store)) {
    const source = listingSource(planned);
    const task = `Reading the listing of ${planned.type}/${planned.year}`;
    await intake.take({ task, source, saveState: savePage }, budget);
    const listing = getCursor<ListingCursor>(store, source.name);
    if (listing?.nextPage === null && listing.texts === "wanted") queueTexts(intake, listing, scorer);
  }
}

function savePage(store: Store, run: number, { download, ...cursor }: ListingCheckpoint): void {
  if (download) saveDownload(store, run, download);
  saveCursor(store, cursor);
}

function queueTexts({ store, now }: Intake, listing: ListingCursor, scorer: Scorer): void {
  const lacking = documentsIn(store, LEGISLATION, {
    by: "year",
    from: listing.year,
    to: listing.year,
  }).filter(({ type, view, facts }) => type === listing.type && view !== "full" && facts.hasXml !== false);
  const scores = scorer.model().scores(lacking);
  store.transaction(() => {
    for (const [row, { id }] of lacking.entries()) queueForBackfill(store, id, scores[row], now());
    saveCursor(store, { ...listing, texts: "queued" });
  });
}

function saveCursor(store: Store, listing: ListingCursor): void {
  setCursor(store, listingCursorName(listing), listing);
}
