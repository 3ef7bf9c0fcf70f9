/** Fetches queued texts, and keeps what became of each. */
import { documentPath } from "../../connectors/legislation/site.ts";
import {
  type HeldText,
  type QueuedText,
  type TextOutcome,
  textSource,
} from "../../connectors/legislation/text-source.ts";
import { documentById } from "../../connectors/store/documents/documents.ts";
import { restore, withdraw } from "../../connectors/store/documents/withdrawals.ts";
import { saveDownload, validatorsOf } from "../../connectors/store/monitoring/downloads.ts";
import { dequeue, dueIn, putOff, type Queue } from "../../connectors/store/monitoring/fetch-queue.ts";
import type { Store } from "../../connectors/store/store.ts";
import { LEGISLATION } from "../../transforms/records/records.ts";
import type { Flow, Intake } from "./intake.ts";

const TASKS: Readonly<Record<Queue, string>> = {
  news: "Fetching new instruments",
  corrections: "Fetching corrected instruments",
  retries: "Trying pending instruments again",
  backfill: "Fetching full texts",
};

/** All that is due in the queue, unless some of it is chosen. */
export function textFlow(
  { store, now }: Intake,
  queue: Queue,
  chosen: readonly QueuedText[] = dueIn(store, queue, now()),
): Flow<TextOutcome> {
  const held = (id: string): HeldText => ({
    isWhole: documentById(store, LEGISLATION, id)?.view === "full",
    validators: validatorsOf(store, documentPath(id)),
  });
  return { task: TASKS[queue], source: textSource(chosen, held), saveState: saveOutcome };
}

function saveOutcome(store: Store, run: number, outcome: TextOutcome): void {
  const { id, due, download, modified, isOnSite, withdrawnAt } = outcome;
  if (download) saveDownload(store, run, download, modified);
  if (isOnSite) restore(store, run, id);
  if (withdrawnAt) withdraw(store, run, id, withdrawnAt);
  if (due) putOff(store, id, due);
  else dequeue(store, id);
}
