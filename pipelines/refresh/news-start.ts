/** The instant from which newly issued instruments count as news. */
import { cursorsUnder, getCursor, setCursor } from "../../connectors/store/cursors.ts";
import { NEWS_SINCE } from "../../connectors/store/monitoring/progress.ts";
import type { Store } from "../../connectors/store/store.ts";
import { LOG_CURSORS, type LogCursor } from "../../transforms/legislation/log-walk.ts";
import { addDays, dayInUk, latestOf, startOfDayInUk } from "../../transforms/values/dates.ts";
import { FIRST_DIGEST_DAYS } from "../digest/digest.ts";
import { planBackfill } from "./backfill.ts";

/**
 * The first run fixes it, even one that fails, so that a gap before the first good run is not lost. That run
 * also plans this year's and last year's listings. A day that the user asks for can only move it back.
 */
export function settleNewsStart(
  store: Store,
  types: readonly string[],
  now: string,
  askedFor: string | undefined,
): string {
  return store.transaction(() => {
    const stored = getCursor<string>(store, NEWS_SINCE);
    const newestEvent = latestOf(
      ...cursorsUnder<LogCursor>(store, LOG_CURSORS).map(({ through }) => through),
    );
    // Later than both the clock and the log, it was set by a first run whose clock was ahead.
    const known = stored && (stored <= now || stored < (newestEvent ?? "")) ? stored : undefined;
    const firstRun = stored && newestEvent && newestEvent < now ? newestEvent : now;
    const asked = askedFor && startOfDayInUk(askedFor);
    const usual = known ?? startOfDayInUk(addDays(dayInUk(firstRun), -FIRST_DIGEST_DAYS));
    const start = asked && (!known || asked < known) ? asked : usual;
    setCursor(store, NEWS_SINCE, start);
    const year = new Date(now).getUTCFullYear();
    if (!known) planBackfill(store, types, { from: year - 1, to: year }, { withTexts: false });
    return start;
  });
}
