/** Fetches the Explanatory Memoranda that instruments link to. */

import { readDocument } from "../../connectors/files/read-chunk.ts";
import { HttpError } from "../../connectors/http/errors.ts";
import { saveDownload } from "../../connectors/store/monitoring/downloads.ts";
import { memorandaDue, putOffMemorandum } from "../../connectors/store/monitoring/memoranda.ts";
import type { Reading } from "../../transforms/records/readings.ts";
import type { InstrumentRecord } from "../../transforms/records/records.ts";
import { DAY_MS } from "../../transforms/values/dates.ts";
import { messageOf } from "../../transforms/values/errors.ts";
import { enterRecords } from "../runtime/ledger.ts";
import type { Budget, Refresh } from "./context.ts";

const LONGEST_WAIT_DAYS = 90;

/** One that is missing or unreadable is tried again in the next run, and then after 1, 3, 7… days. */
export async function fetchMemoranda(refresh: Refresh, hasRoom: Budget): Promise<void> {
  const { store, run, ledger, now } = refresh;
  const due = memorandaDue(store, now().toISOString());
  for (const [done, wanted] of due.entries()) {
    if (!hasRoom()) break;
    refresh.reporter?.progress("Fetching memoranda", done, due.length);
    const reading = await fetchOne(refresh, wanted.address);
    store.transaction(() => {
      enterRecords(store, run, ledger, wanted.address, [reading]);
      const wait = Math.min(2 ** wanted.attempts - 1, LONGEST_WAIT_DAYS) * DAY_MS;
      if (reading.status !== "read" || reading.record.id !== wanted.id)
        putOffMemorandum(store, wanted, new Date(now().getTime() + wait).toISOString());
    });
  }
}

async function fetchOne({ store, run, site }: Refresh, address: string): Promise<Reading<InstrumentRecord>> {
  try {
    const download = await site.memorandum(address);
    if (!download) return { status: "skipped", reason: "a memorandum that the site does not have yet" };
    const [reading] = [await readDocument(download.body, download.path)].flat();
    if (reading.status === "read") saveDownload(store, run, download);
    return reading;
  } catch (error) {
    if (error instanceof HttpError && !error.isLocal) throw error;
    return { status: "failed", reason: messageOf(error) };
  }
}
