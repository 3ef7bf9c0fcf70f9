/** The memoranda that instruments link to and the store has not read. */
import { beyondAnyWait } from "../../../transforms/legislation/log-retries.ts";
import { LEGISLATION } from "../../../transforms/records/records.ts";
import type { QueuedMemorandum } from "../../legislation/memorandum-source.ts";
import type { Store } from "../store.ts";

/** Those never tried come first, so that retries cannot use up a budget. */
export function memorandaDue(store: Store, now: string): QueuedMemorandum[] {
  return store.all(
    `SELECT id, facts ->> '$.memoranda[#-1]' AS address, ifnull(attempts, 0) AS attempts
     FROM documents LEFT JOIN memorandum_retries USING (id)
     WHERE collection = ? AND address IS NOT NULL AND facts ->> 'impact' IS NULL AND (ifnull(due, '') <= ? OR due > ?)
     ORDER BY attempts, year DESC, id`,
    LEGISLATION,
    now,
    beyondAnyWait(now),
  );
}

export function putOffMemorandum(store: Store, { id, attempts }: QueuedMemorandum, due: string): void {
  store.run("INSERT OR REPLACE INTO memorandum_retries VALUES (?, ?, ?)", id, attempts + 1, due);
}
