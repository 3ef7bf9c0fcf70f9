/** The Explanatory Memoranda that instruments link to, as a source. Its state is what became of each. */
import { nextPatientTry } from "../../transforms/legislation/log-retries.ts";
import type { Reading } from "../../transforms/records/readings.ts";
import type { InstrumentRecord } from "../../transforms/records/records.ts";
import { messageOf } from "../../transforms/values/errors.ts";
import { readDocument } from "../files/read-chunk.ts";
import type { Batch, Source } from "../source.ts";
import type { SiteIo } from "./health.ts";
import type { Download } from "./site.ts";

export interface QueuedMemorandum {
  id: string;
  address: string;
  attempts: number;
}

export interface MemorandumOutcome {
  queued: QueuedMemorandum;
  download?: Download;
  /** When to ask again, if it was missing or unreadable. */
  due?: string;
}

const KIND = "memoranda";

export function memorandumSource(
  queue: readonly QueuedMemorandum[],
): Source<InstrumentRecord, MemorandumOutcome, SiteIo> {
  return {
    name: KIND,
    async *read(_: unknown, io: SiteIo): AsyncGenerator<Batch<InstrumentRecord, MemorandumOutcome>> {
      const { site, health } = io;
      for (const [done, queued] of queue.entries()) {
        if (!io.hasRoom() || !health.mayAskFor(KIND)) return;
        io.progress?.(done, queue.length);
        const attempt = await health.attempt(KIND, () => site.memorandum(queued.address));
        if (attempt.status === "down") return;
        const download = attempt.status === "answered" ? attempt.answer : undefined;
        const reading: Reading<InstrumentRecord> =
          attempt.status === "failed"
            ? { status: "failed", reason: attempt.error.problem }
            : await readMemorandum(download);
        const isRead = reading.status === "read";
        const due =
          isRead && reading.record.id === queued.id ? undefined : nextPatientTry(queued.attempts, io.now());
        yield {
          readings: [{ ...reading, source: queued.address }],
          state: { queued, download: isRead ? download : undefined, due },
        };
      }
    },
  };
}

async function readMemorandum(download: Download | undefined): Promise<Reading<InstrumentRecord>> {
  if (!download) return { status: "skipped", reason: "a memorandum that the site does not have yet" };
  try {
    const [reading] = [await readDocument(download.body, download.path)].flat();
    return reading ?? { status: "failed", reason: "it is an empty feed, not a memorandum" };
  } catch (error) {
    return { status: "failed", reason: messageOf(error) };
  }
}
