/** What an event of the Publication Log does to the store. */
import { documentById } from "../../connectors/store/documents/documents.ts";
import { addEvent } from "../../connectors/store/monitoring/events.ts";
import { wantForEvent } from "../../connectors/store/monitoring/fetch-queue.ts";
import { addNews } from "../../connectors/store/monitoring/news.ts";
import type { Change, LogEvent } from "../../transforms/legislation/log-events.ts";
import { partsOf } from "../../transforms/records/identity.ts";
import { LEGISLATION } from "../../transforms/records/records.ts";
import { scoresOf } from "../learning/model-card.ts";
import { enterRecords } from "../runtime/ledger.ts";
import type { Refresh } from "./context.ts";
import type { Stream } from "./log-walk.ts";

const NOT_FOLLOWED = "an event about a revised version, or a type that is not followed";

/** Takes each event once, with all that follows from it, in one transaction. Returns those not seen before. */
export function takeEvents(refresh: Refresh, stream: Stream, events: readonly LogEvent[]): LogEvent[] {
  const { store, run, ledger, scorer, types } = refresh;
  const followed = ({ change }: LogEvent): Change | undefined =>
    change && types.includes(partsOf(change.record.id).type) ? change : undefined;
  return store.transaction(() => {
    const unseen = events.filter((event) => addEvent(store, run, stream.name, event));
    for (const event of unseen) {
      const record = followed(event)?.record;
      enterRecords(store, run, ledger, event.event, [
        record ? { status: "read", record } : { status: "skipped", reason: NOT_FOLLOWED },
      ]);
    }
    const changes = unseen.flatMap((event) => {
      const change = followed(event);
      const document = change?.mayBringText ? documentById(store, LEGISLATION, change.record.id) : undefined;
      return change && document ? [{ at: event.at, kind: change.kind, document }] : [];
    });
    const scores =
      changes.length > 0
        ? scoresOf(
            scorer.model(),
            changes.map(({ document }) => document),
          )
        : [];
    changes.forEach(({ at, kind, document: { id } }, row) => {
      if (kind === "issued") addNews(store, id, at);
      wantForEvent(
        store,
        id,
        scores[row],
        { at, withdrawn: kind === "withdrawn" },
        refresh.now().toISOString(),
      );
    });
    return unseen;
  });
}
