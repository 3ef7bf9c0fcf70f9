import {
  documentById,
  type SearchHit,
  type StoredDocument,
  searchDocuments,
} from "../../connectors/store/documents/documents.ts";
import { replacements } from "../../connectors/store/documents/successions.ts";
import type { Store } from "../../connectors/store/store.ts";
import { areaName } from "../../transforms/grades/areas.ts";
import { SiglegError, UsageError } from "../../transforms/values/errors.ts";
import { parsePeriod } from "../../transforms/values/period.ts";
import { suggestion } from "../../transforms/values/suggestions.ts";
import { type CollectionOptions, chooseCollection, reading } from "../runtime/job.ts";

export interface SearchOptions extends CollectionOptions {
  /** Default: 20. */
  limit?: number;
  /** A period. Default: everything. */
  years?: string;
  /** A practice area, such as `employment`. */
  area?: string;
}

const EVERY_HIT = -1;
const HITS_CLASSIFIED_AT_ONCE = 200;

/** Finds the documents whose title, subjects or text hold every word and "quoted phrase", best first. */
export function search(words: string, options: SearchOptions = {}): Promise<SearchHit[]> {
  const { limit = 20, years, area } = options;
  return reading(options, async (store) => {
    const collection = chooseCollection(store, options);
    const period = years === undefined ? undefined : parsePeriod(years);
    const replaced = replacements(store, collection);
    const sought = area === undefined ? limit + replaced.size : EVERY_HIT;
    const hits = searchDocuments(store, collection, words, sought, period).filter(
      ({ id }) => !replaced.has(id),
    );
    const kept = area === undefined ? hits : await inArea(store, collection, hits, areaName(area), limit);
    return kept.slice(0, limit);
  });
}

/** Stops once it has `enough`, as a common word can have tens of thousands of hits. */
async function inArea(
  store: Store,
  collection: string,
  hits: readonly SearchHit[],
  area: string,
  enough: number,
): Promise<SearchHit[]> {
  const { areasScorer } = await import("../learning/scorer.ts");
  const scorer = areasScorer(store, collection);
  const known = scorer?.card.areas;
  if (!scorer || !known)
    throw new SiglegError(
      "TOO_LITTLE_DATA",
      `No model of ${collection} knows areas. Import grades that give them, and train with --method graded.`,
    );
  if (!known.includes(area)) throw new UsageError(`There is no area "${area}". ${suggestion(area, known)}`);
  const kept: SearchHit[] = [];
  for (let from = 0; from < hits.length && kept.length < enough; from += HITS_CLASSIFIED_AT_ONCE) {
    const batch = hits.slice(from, from + HITS_CLASSIFIED_AT_ONCE);
    const areas = scorer.areas(batch.map(({ id }) => documentById(store, collection, id) as StoredDocument));
    kept.push(...batch.filter((_, row) => areas[row].includes(area)));
  }
  return kept;
}
