import { type Holding, holdingsOf } from "../../connectors/store/documents/documents.ts";
import { replacements } from "../../connectors/store/documents/successions.ts";
import { type LabelSource, labelSources } from "../../connectors/store/labels/labels.ts";
import { modelRows } from "../../connectors/store/models.ts";
import { countWanted } from "../../connectors/store/monitoring/fetch-queue.ts";
import { countRejects, lastGoodRun, latestRuns, type Run } from "../../connectors/store/runs.ts";
import { distinct } from "../../transforms/values/collections.ts";
import { parseAge } from "../../transforms/values/period.ts";
import { digestModelName } from "../learning/model-choice.ts";
import { type CollectionOptions, chooseCollection, reading, timeOf } from "../runtime/job.ts";

export interface CollectionStatus {
  name: string;
  /** Full + listing + titleOnly + pdfOnly. */
  held: number;
  /** Of those held, the drafts that count as their numbered instrument. */
  replaced: number;
  full: number;
  listing: number;
  titleOnly: number;
  pdfOnly: number;
  years: [first: number, last: number] | null;
  types: Record<string, number>;
}

export interface Status {
  store: string;
  /** Each counted once. */
  instruments: number;
  collections: CollectionStatus[];
  labels: LabelSource[];
  models: string[];
  digestModel: string;
  /** Named by the log, and still without a full text. */
  pending: number;
  /** Texts that backfill has still to fetch. */
  backlog: number;
  lastRefresh: string | null;
  /** True when `maxAge` is given and no refresh has ended well within it. */
  stale: boolean;
  rejects: number;
  /** The latest first. */
  runs: Run[];
}

export interface StatusOptions extends CollectionOptions {
  /** As in `26h`. */
  maxAge?: string;
}

const RUNS_SHOWN = 5;

export async function status(options: StatusOptions = {}): Promise<Status> {
  const maxAge = options.maxAge === undefined ? undefined : parseAge(options.maxAge);
  return reading(options, (store) => {
    const lastRefresh = lastGoodRun(store, "refresh") ?? null;
    const holdings = holdingsOf(store);
    const names =
      options.corpus === undefined
        ? distinct(holdings.map(({ collection }) => collection))
        : [chooseCollection(store, options)];
    const collections = names.map((name) =>
      summarise(
        name,
        holdings.filter(({ collection }) => collection === name),
        replacements(store, name).size,
      ),
    );
    return {
      store: store.path,
      instruments: collections.reduce((sum, { held, replaced }) => sum + held - replaced, 0),
      collections,
      labels: labelSources(store).filter(({ collection }) => names.includes(collection)),
      models: modelRows(store).flatMap(({ name, collection }) => (names.includes(collection) ? name : [])),
      digestModel: digestModelName(store),
      ...countWanted(store),
      lastRefresh,
      stale:
        maxAge !== undefined &&
        (lastRefresh === null || timeOf(options).getTime() - Date.parse(lastRefresh) > maxAge),
      rejects: countRejects(store),
      runs: latestRuns(store, RUNS_SHOWN),
    };
  });
}

function summarise(name: string, holdings: readonly Holding[], replaced: number): CollectionStatus {
  const count = (test: (holding: Holding) => boolean): number =>
    holdings.filter(test).reduce((sum, holding) => sum + holding.count, 0);
  const years = holdings.flatMap(({ year }) => year ?? []);
  const types = distinct(holdings.flatMap(({ type }) => type ?? [])).sort();
  return {
    name,
    held: count(() => true),
    replaced,
    full: count(({ view }) => view === "full"),
    listing: count(({ view }) => view === "listing"),
    titleOnly: count(({ view, hasXml }) => view === null && hasXml !== 0),
    pdfOnly: count(({ view, hasXml }) => view === null && hasXml === 0),
    years: years.length > 0 ? [Math.min(...years), Math.max(...years)] : null,
    types: Object.fromEntries(types.map((type) => [type, count((holding) => holding.type === type)])),
  };
}
