/** The full texts of queued instruments as a source. Its state is what became of each. */
import { nextTry } from "../../transforms/legislation/log-retries.ts";
import { datedNoEarlierThan } from "../../transforms/legislation/publisher-metadata.ts";
import type { Reading } from "../../transforms/records/readings.ts";
import type { InstrumentRecord } from "../../transforms/records/records.ts";
import { HOUR_MS, latestOf, parseInstant } from "../../transforms/values/dates.ts";
import { messageOf } from "../../transforms/values/errors.ts";
import type { Validators } from "../http/client.ts";
import type { Batch, Source } from "../source.ts";
import type { SiteIo } from "./health.ts";
import type { Download } from "./site.ts";

export interface QueuedText {
  id: string;
  /** The latest event about it in the log, and whether that was a withdrawal. */
  eventAt: string | null;
  withdrawn: 0 | 1;
  attempts: number;
}

/** What the store already has of an instrument. */
export interface HeldText {
  isWhole: boolean;
  validators?: Validators;
}

export interface TextOutcome {
  id: string;
  /** When to ask again. Left out, it leaves the queue. */
  due?: string;
  download?: Download;
  /** When the publisher is known to have changed it last. */
  modified?: string;
  isOnSite?: boolean;
  withdrawnAt?: string;
}

type TextBatch = Batch<InstrumentRecord, TextOutcome>;

/** The site may serve the text from before a correction for this long. */
export const TEXT_CACHE_MS: number = HOUR_MS;
const KIND = "texts";
/** This many 404s in a row are doubted. */
const SUSPICIOUS_MISSES = 3;

/** Asks for each at most once in a run, in the order given. */
export function textSource(
  queue: readonly QueuedText[],
  held: (id: string) => HeldText,
): Source<InstrumentRecord, TextOutcome, SiteIo> {
  return {
    name: KIND,
    async *read(_: unknown, io: SiteIo): AsyncGenerator<TextBatch> {
      const { site, health } = io;
      const due = queue.filter(({ id }) => !site.hasAskedFor(id));
      // A rejected client is told that everything is missing, so a 404 waits for a text or a probe to vouch for it.
      const missing: QueuedText[] = [];
      const absences = (): TextBatch[] => missing.splice(0).map((queued) => absence(queued, io.now()));
      let hasAnswered = false;
      for (const [done, queued] of due.entries()) {
        if (!io.hasRoom() || !health.mayAskFor(KIND)) break;
        io.progress?.(done, due.length);
        const { isWhole, validators } = held(queued.id);
        const attempt = await health.attempt(KIND, () => site.document(queued.id, validators), queued.id);
        if (attempt.status === "down") return;
        if (attempt.status === "failed") {
          yield failure(queued, attempt.error.problem, io.now());
        } else if (attempt.answer === "missing") {
          missing.push(queued);
          if (missing.length < SUSPICIOUS_MISSES) continue;
          if (!(await health.believesMissing())) return;
          yield* absences();
        } else {
          hasAnswered = true;
          yield await presence(queued, attempt.answer, isWhole, io.now());
          yield* absences();
        }
      }
      const needsProbe = missing.some(({ withdrawn }) => withdrawn || !hasAnswered);
      if (!needsProbe || (await health.believesMissing())) yield* absences();
    },
  };
}

async function presence(
  queued: QueuedText,
  answer: Download | "unchanged",
  wasWhole: boolean,
  now: string,
): Promise<TextBatch> {
  const { id, eventAt, attempts } = queued;
  const cacheEnd = Date.parse(eventAt ?? "") + TEXT_CACHE_MS;
  const mayBeStale = wasWhole && attempts === 0 && Date.parse(now) < cacheEnd;
  const dueIf = (isWhole: boolean): string | undefined => {
    if (!isWhole) return nextTry(attempts, now, "absence");
    return mayBeStale ? new Date(cacheEnd).toISOString() : undefined;
  };
  if (answer === "unchanged") return { readings: [], state: { id, isOnSite: true, due: dueIf(wasWhole) } };

  // Only a correction takes its event's time, so that a first text is the same whichever events were known.
  const modified = latestOf(wasWhole ? eventAt : undefined, parseInstant(answer.lastModified ?? undefined));
  const reading = await readText(answer, modified);
  if (reading.status === "failed") return failure(queued, reading.reason, now);
  const due = dueIf(reading.status === "skipped" || reading.record.form === "whole");
  return {
    readings: [{ ...reading, source: answer.path }],
    state: { id, isOnSite: true, due, download: answer, modified },
  };
}

/** A withdrawal in the log concerns one file. The instrument is withdrawn only if it is gone too. */
function absence({ id, eventAt, withdrawn, attempts }: QueuedText, now: string): TextBatch {
  const state =
    withdrawn && eventAt ? { id, withdrawnAt: eventAt } : { id, due: nextTry(attempts, now, "absence") };
  return { readings: [], state };
}

function failure({ id, attempts }: QueuedText, reason: string, now: string): TextBatch {
  return {
    readings: [{ status: "failed", source: id, reason }],
    state: { id, due: nextTry(attempts, now, "fault") },
  };
}

async function readText(
  { body }: Download,
  modified: string | undefined,
): Promise<Reading<InstrumentRecord>> {
  // A quiet day has no text to read.
  const { readClml } = await import("../../transforms/legislation/clml.ts");
  try {
    return datedNoEarlierThan(readClml(body), modified);
  } catch (error) {
    return { status: "failed", reason: messageOf(error) };
  }
}
