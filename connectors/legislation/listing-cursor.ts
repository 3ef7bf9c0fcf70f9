import type { ListingName } from "./site.ts";

/** How far a listing has been read. */
export interface ListingCursor extends ListingName {
  /** Null once every page is read. */
  nextPage: number | null;
  /** Whether its instruments' full texts are to be queued once it is read. */
  texts: "unwanted" | "wanted" | "queued";
  attempts?: number;
  due?: string;
}

export const LISTING_CURSORS = "listing ";

export function listingCursorName({ type, year }: ListingName): string {
  return `${LISTING_CURSORS}${type}/${year}`;
}
