/** Runs the publisher's sources through the sink, each within a budget of requests and the run's time. */
import { SiteHealth, type SiteIo } from "../../connectors/legislation/health.ts";
import type { LegislationSite } from "../../connectors/legislation/site.ts";
import type { Source } from "../../connectors/source.ts";
import { latestDocumentPaths } from "../../connectors/store/monitoring/downloads.ts";
import type { Store } from "../../connectors/store/store.ts";
import { idInAddress } from "../../transforms/records/identity.ts";
import type { Ledger } from "../../transforms/records/ledger.ts";
import type { InstrumentRecord } from "../../transforms/records/records.ts";
import { prepared } from "../ingest/prepare.ts";
import { saveDocuments } from "../ingest/save-documents.ts";
import { type JobOptions, timeOf } from "../runtime/job.ts";
import { runSource } from "../runtime/run-source.ts";

/** A source, with the way to commit its state and a name to show while it runs. */
export interface Flow<State> {
  task: string;
  source: Source<InstrumentRecord, State, SiteIo>;
  saveState(store: Store, run: number, state: State): void;
}

/** Requests that several flows may share. */
export interface Budget {
  left: number;
}

export interface Intake {
  readonly store: Store;
  readonly health: SiteHealth;
  /** When the run began, and the time now, as UTC instants. */
  readonly started: string;
  now(): string;
  /** A budget that is spent when the run has made this many requests in all. */
  upTo(requests: number): Budget;
  /** Stops when any of the budgets is spent, and charges them all. */
  take<State>(flow: Flow<State>, ...budgets: Budget[]): Promise<void>;
}

export function openIntake(
  store: Store,
  run: number,
  site: LegislationSite,
  ledger: Ledger,
  options: JobOptions & { maxMinutes?: number },
): Intake {
  const { signal, reporter, maxMinutes = Number.POSITIVE_INFINITY } = options;
  const now = (): string => timeOf(options).toISOString();
  const started = now();
  const deadline = Date.parse(started) + maxMinutes * 60_000;
  const health = new SiteHealth(site, () =>
    latestDocumentPaths(store, 2).flatMap((path) => idInAddress(path) ?? []),
  );
  return {
    store,
    health,
    started,
    now,
    upTo: (requests: number): Budget => ({ left: requests - site.requests }),
    async take<State>({ task, source, saveState }: Flow<State>, ...budgets: Budget[]): Promise<void> {
      const before = site.requests;
      const allowed = Math.min(...budgets.map(({ left }) => left));
      const io: SiteIo = {
        site,
        health,
        signal,
        now,
        hasRoom: (): boolean => site.requests - before < allowed && Date.parse(now()) < deadline,
        progress: (done: number, total: number): void =>
          reporter?.progress(task, done, Math.max(Math.min(total, allowed), done)),
      };
      try {
        await runSource(store, run, prepared(source), io, { save: saveDocuments, saveState, ledger });
      } finally {
        for (const budget of budgets) budget.left -= site.requests - before;
      }
    },
  };
}
