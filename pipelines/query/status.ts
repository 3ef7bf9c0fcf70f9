import { type Holding, holdingsOf } from "../../connectors/store/documents/documents.ts";
import { replacements } from "../../connectors/store/documents/successions.ts";
import { type LabelSource, labelSources } from "../../connectors/store/labels/labels.ts";
import { modelRows } from "../../connectors/store/models.ts";
import { type Delivery, failedDeliveries } from "../../connectors/store/monitoring/deliveries.ts";
import {
  hasRefreshedWithin,
  quietSince,
  type WorkLeft,
  workLeft,
} from "../../connectors/store/monitoring/progress.ts";
import { countRejects, lastGoodRun, latestRuns, type Run } from "../../connectors/store/runs.ts";
import type { Store } from "../../connectors/store/store.ts";
import { silenceNotice } from "../../transforms/legislation/log-silence.ts";
import { distinct } from "../../transforms/values/collections.ts";
import { HOUR_MS } from "../../transforms/values/dates.ts";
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

export interface Status extends WorkLeft {
  store: string;
  /** Each counted once. */
  instruments: number;
  collections: CollectionStatus[];
  labels: LabelSource[];
  models: string[];
  digestModel: string;
  lastRefresh: string | null;
  /** True when `maxAge` is given and no refresh has ended well within it, or a delivery is failing. */
  stale: boolean;
  /** Digests that did not reach a reader when they were last sent. */
  failedDeliveries: Delivery[];
  /** What looks wrong, although nothing failed. */
  warnings: string[];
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
    const now = timeOf(options);
    const undelivered = failedDeliveries(store);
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
      ...workLeft(store),
      lastRefresh,
      stale: maxAge !== undefined && (undelivered.length > 0 || !hasRefreshedWithin(store, maxAge, now)),
      failedDeliveries: undelivered,
      warnings: warningsOf(store, lastRefresh, now.toISOString()),
      rejects: countRejects(store),
      runs: latestRuns(store, RUNS_SHOWN),
    };
  });
}

function warningsOf(store: Store, lastRefresh: string | null, now: string): string[] {
  if (lastRefresh === null) return [];
  if (Date.parse(lastRefresh) > Date.parse(now) + HOUR_MS)
    return [`The last refresh is dated ${lastRefresh}, in the future. Check this machine's clock.`];
  // Only days that a refresh has looked at can be called quiet.
  const silence = silenceNotice(quietSince(store, lastRefresh), lastRefresh);
  return silence ? [silence] : [];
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
