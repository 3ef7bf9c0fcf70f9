/** Fetches the XML of wanted instruments, and decides when to try again for those that have none yet. */
import { HttpError } from "../../connectors/http/errors.ts";
import { type Download, documentPath } from "../../connectors/legislation/site.ts";
import { documentById } from "../../connectors/store/documents/documents.ts";
import { restore, withdraw } from "../../connectors/store/documents/withdrawals.ts";
import {
  latestDocumentPaths,
  saveDownload,
  validatorsOf,
} from "../../connectors/store/monitoring/downloads.ts";
import {
  dueIn,
  putOff,
  type Queue,
  stopWanting,
  type Wanted,
} from "../../connectors/store/monitoring/fetch-queue.ts";
import { readClml } from "../../transforms/legislation/clml.ts";
import { idInAddress } from "../../transforms/records/identity.ts";
import type { Reading } from "../../transforms/records/readings.ts";
import { type InstrumentRecord, LEGISLATION } from "../../transforms/records/records.ts";
import { distinct } from "../../transforms/values/collections.ts";
import { DAY_MS, HOUR_MS, latestOf, parseInstant } from "../../transforms/values/dates.ts";
import { messageOf } from "../../transforms/values/errors.ts";
import { enterRecords } from "../runtime/ledger.ts";
import type { Budget, Refresh } from "./context.ts";

const GIVE_UP_AFTER_DAYS = 30;
/** So that a daily job, whose start wanders a little, is not a day late. */
const SLACK_MS = 2 * HOUR_MS;
/** The site may serve the text from before a correction for this long. */
const CACHE_MS = HOUR_MS;
/** This many in a row mean trouble with the site and not with the instruments. */
const SUSPICIOUS_RUN = 3;
/** Published as XML long ago, for a store that has fetched nothing yet. */
const KNOWN_INSTRUMENT = "uksi/2019/1520";
const TASKS: Readonly<Record<Queue, string>> = {
  new: "Fetching new instruments",
  retry: "Trying pending instruments again",
  backfill: "Fetching full texts",
};

export async function fetchTexts(refresh: Refresh, queue: Queue, hasRoom: Budget): Promise<void> {
  const { store, site, tried } = refresh;
  const due = dueIn(store, queue, refresh.now().toISOString()).filter(({ id }) => !tried.has(id));
  const missing: Wanted[] = [];
  const settleMissing = async (isSiteKnownGood: boolean): Promise<void> => {
    if (missing.length > 0 && !isSiteKnownGood) await confirmNotRefused(refresh);
    for (const wanted of missing.splice(0)) takeAbsence(refresh, wanted);
  };
  let errorsInARow = 0;
  for (const [done, wanted] of due.entries()) {
    if (!hasRoom()) break;
    refresh.reporter?.progress(TASKS[queue], done, due.length);
    tried.add(wanted.id);
    let answer: Awaited<ReturnType<typeof site.document>>;
    try {
      answer = await site.document(wanted.id, validatorsOf(store, documentPath(wanted.id)));
      errorsInARow = 0;
    } catch (error) {
      if (!(error instanceof HttpError && error.isLocal) || ++errorsInARow === SUSPICIOUS_RUN) throw error;
      takeFailure(refresh, wanted, error.message);
      continue;
    }
    if (answer === "missing") {
      if (missing.push(wanted) === SUSPICIOUS_RUN) await settleMissing(false);
    } else {
      takeAnswer(refresh, wanted, answer);
      await settleMissing(true);
    }
  }
  await settleMissing(false);
}

export function confirmNotRefused({ store, site }: Refresh): Promise<void> {
  const fetched = latestDocumentPaths(store, 2).flatMap((path) => idInAddress(path) ?? []);
  return site.confirmNotRefused(distinct([...fetched, KNOWN_INSTRUMENT]));
}

function takeAnswer(refresh: Refresh, wanted: Wanted, answer: Download | "unchanged"): void {
  const { store, run, ledger } = refresh;
  const modified =
    answer === "unchanged"
      ? undefined
      : latestOf(wanted.eventAt, parseInstant(answer.lastModified ?? undefined));
  const reading = answer === "unchanged" ? undefined : readDownload(answer, modified);
  if (reading?.status === "failed") {
    takeFailure(refresh, wanted, reading.reason);
    return;
  }
  store.transaction(() => {
    const hadText = documentById(store, LEGISLATION, wanted.id)?.view === "full";
    if (answer !== "unchanged" && reading) {
      saveDownload(store, run, answer, modified);
      enterRecords(store, run, ledger, answer.path, [reading]);
    }
    restore(store, run, wanted.id);
    const isWhole = reading ? reading.status !== "read" || reading.record.form === "whole" : hadText;
    const cacheEnd = Date.parse(wanted.eventAt ?? "") + CACHE_MS;
    if (!isWhole) tryLater(refresh, wanted);
    else if (hadText && wanted.attempts === 0 && refresh.now().getTime() < cacheEnd)
      putOff(store, wanted.id, new Date(cacheEnd).toISOString());
    else stopWanting(store, wanted.id);
  });
}

function readDownload({ body }: Download, modified: string | undefined): Reading<InstrumentRecord> {
  try {
    return datedNoEarlierThan(readClml(body), modified);
  } catch (error) {
    return { status: "failed", reason: messageOf(error) };
  }
}

/** The XML dates itself only to the day, which cannot order a correction made on the day of issue. */
export function datedNoEarlierThan(
  reading: Reading<InstrumentRecord>,
  instant: string | undefined,
): Reading<InstrumentRecord> {
  return reading.status === "read"
    ? { ...reading, record: { ...reading.record, modified: latestOf(reading.record.modified, instant) } }
    : reading;
}

/** A withdrawal in the log concerns one file. The instrument is withdrawn only if it is gone too. */
function takeAbsence(refresh: Refresh, wanted: Wanted): void {
  const { store, run } = refresh;
  store.transaction(() => {
    if (!wanted.withdrawn || !wanted.eventAt) return tryLater(refresh, wanted);
    withdraw(store, run, wanted.id, wanted.eventAt);
    stopWanting(store, wanted.id);
  });
}

function takeFailure(refresh: Refresh, wanted: Wanted, reason: string): void {
  const { store, run, ledger } = refresh;
  store.transaction(() => {
    enterRecords(store, run, ledger, wanted.id, [{ status: "failed", reason }]);
    // Most faults pass quickly, so the first retry is in the very next run.
    if (wanted.attempts === 0) putOff(store, wanted.id, refresh.now().toISOString());
    else tryLater(refresh, wanted);
  });
}

/** After 1, 2, 4, 8 and 15 days. If the XML comes later still, the log will say so. */
function tryLater({ store, now }: Refresh, { id, since, attempts }: Wanted): void {
  const end = Date.parse(since) + GIVE_UP_AFTER_DAYS * DAY_MS - SLACK_MS;
  const time = now().getTime();
  if (time >= end) stopWanting(store, id);
  else putOff(store, id, new Date(Math.min(time + (1 << attempts) * DAY_MS - SLACK_MS, end)).toISOString());
}
