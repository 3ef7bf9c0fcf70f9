/** Fills past years from their listings, and queues each instrument's XML. None of it is news. */
import { cursorsUnder, getCursor, setCursor } from "../../connectors/store/cursors.ts";
import { documentsIn } from "../../connectors/store/documents/documents.ts";
import { saveDownload } from "../../connectors/store/monitoring/downloads.ts";
import { wantForBackfill } from "../../connectors/store/monitoring/fetch-queue.ts";
import type { Store } from "../../connectors/store/store.ts";
import { readListingEntry } from "../../transforms/legislation/atom.ts";
import { LEGISLATION } from "../../transforms/records/records.ts";
import { scoresOf } from "../learning/model-card.ts";
import { enterRecords } from "../runtime/ledger.ts";
import type { Budget, Refresh } from "./context.ts";
import { confirmNotRefused } from "./texts.ts";

interface Listing {
  type: string;
  year: number;
  /** Null once every page is read. */
  nextPage: number | null;
  texts: "unwanted" | "wanted" | "queued";
}

const PREFIX = "listing ";

/** Notes the years as wanted, so that later runs carry on without being asked again. */
export function planBackfill(
  { store, types }: Refresh,
  years: { from: number; to: number },
  withTexts: boolean,
): void {
  store.transaction(() => {
    for (let year = years.from; year <= years.to; year++) {
      for (const type of types) {
        const listing = getCursor<Listing>(store, nameOf({ type, year })) ?? {
          type,
          year,
          nextPage: 1,
          texts: "unwanted",
        };
        save(store, withTexts && listing.texts === "unwanted" ? { ...listing, texts: "wanted" } : listing);
      }
    }
  });
}

export function unfinishedListings(store: Store): Listing[] {
  return cursorsUnder<Listing>(store, PREFIX)
    .filter(({ nextPage, texts }) => nextPage !== null || texts === "wanted")
    .sort((a, b) => b.year - a.year);
}

export async function readListings(refresh: Refresh, hasRoom: Budget): Promise<void> {
  const listings = unfinishedListings(refresh.store);
  for (const [done, listing] of listings.entries()) {
    while (listing.nextPage !== null) {
      if (!hasRoom()) return;
      refresh.reporter?.progress("Reading listings", done, listings.length);
      listing.nextPage = await readPage(refresh, listing, listing.nextPage);
    }
    if (listing.texts === "wanted") queueTexts(refresh, listing);
  }
}

async function readPage(refresh: Refresh, listing: Listing, page: number): Promise<number | null> {
  const { store, run, site, ledger } = refresh;
  const answer = await site.listingPage(listing.type, listing.year, page);
  if (answer === "missing") await confirmNotRefused(refresh);
  const nextPage =
    typeof answer !== "string" && answer.feed.hasNext && answer.feed.entries.length > 0 ? page + 1 : null;
  store.transaction(() => {
    save(store, { ...listing, nextPage });
    if (typeof answer === "string") return;
    saveDownload(store, run, answer);
    enterRecords(store, run, ledger, answer.path, answer.feed.entries.map(readListingEntry));
  });
  return nextPage;
}

function queueTexts({ store, scorer, now }: Refresh, listing: Listing): void {
  const lacking = documentsIn(store, LEGISLATION, {
    by: "year",
    from: listing.year,
    to: listing.year,
  }).filter(({ type, view, facts }) => type === listing.type && view !== "full" && facts.hasXml !== false);
  const scores = scoresOf(scorer.model(), lacking);
  store.transaction(() => {
    for (const [row, { id }] of lacking.entries())
      wantForBackfill(store, id, scores[row], now().toISOString());
    save(store, { ...listing, texts: "queued" });
  });
}

function save(store: Store, listing: Listing): void {
  setCursor(store, nameOf(listing), listing);
}

function nameOf({ type, year }: Pick<Listing, "type" | "year">): string {
  return `${PREFIX}${type}/${year}`;
}
