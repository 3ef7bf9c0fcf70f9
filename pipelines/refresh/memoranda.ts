/** Fetches the Explanatory Memoranda that instruments link to, and keeps what became of each. */
import { type MemorandumOutcome, memorandumSource } from "../../connectors/legislation/memorandum-source.ts";
import { saveDownload } from "../../connectors/store/monitoring/downloads.ts";
import { memorandaDue, putOffMemorandum } from "../../connectors/store/monitoring/memoranda.ts";
import type { Store } from "../../connectors/store/store.ts";
import type { Flow, Intake } from "./intake.ts";

export function memorandumFlow({ store, now }: Intake): Flow<MemorandumOutcome> {
  return {
    task: "Fetching memoranda",
    source: memorandumSource(memorandaDue(store, now())),
    saveState: saveOutcome,
  };
}

function saveOutcome(store: Store, run: number, { queued, download, due }: MemorandumOutcome): void {
  if (download) saveDownload(store, run, download);
  if (due) putOffMemorandum(store, queued, due);
}
