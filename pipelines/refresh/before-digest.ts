/** Chooses the few summaries and texts that are worth holding up the digest for. */
import { summarySource } from "../../connectors/legislation/listing-source.ts";
import type { QueuedText } from "../../connectors/legislation/text-source.ts";
import { documentById } from "../../connectors/store/documents/documents.ts";
import { saveDownload } from "../../connectors/store/monitoring/downloads.ts";
import { dueIn } from "../../connectors/store/monitoring/fetch-queue.ts";
import { partsOf } from "../../transforms/records/identity.ts";
import { LEGISLATION } from "../../transforms/records/records.ts";
import { groupedBy } from "../../transforms/values/collections.ts";
import { DAY_MS } from "../../transforms/values/dates.ts";
import type { Budget, Intake } from "./intake.ts";
import { textFlow } from "./texts.ts";

export interface BeforeDigest {
  /** When the last good run ended or, before the first, when the news starts. */
  from: string;
  /** The ids of those that some reader would be shown in full, best first. */
  worthFetching(): Promise<string[]>;
  budgets: { news: Budget; retries: Budget };
}

/** Requests that any run may make before its digest, from robots.txt on. At the crawl delay they take under a minute. */
const USUAL_REQUESTS = 10;
/** Someone who has been away will wait a little longer, for more that is worth reading. */
const REQUESTS_PER_DAY_AWAY = 1.6;
const MOST_REQUESTS = 56;
/** A listing is large, so it is fetched only to save at least this many requests. */
const FEWEST_FOR_A_LISTING = 3;

export async function fetchForDigest(
  intake: Intake,
  { from, worthFetching, budgets }: BeforeDigest,
): Promise<void> {
  const { store, now } = intake;
  const daysAway = (Date.parse(intake.started) - Date.parse(from)) / DAY_MS;
  const allowed = Math.min(
    Math.max(Math.floor(daysAway * REQUESTS_PER_DAY_AWAY), USUAL_REQUESTS),
    MOST_REQUESTS,
  );
  const news = (): QueuedText[] => dueIn(store, "news", now());

  if (news().length > intake.upTo(USUAL_REQUESTS).left) {
    for (const ids of groupedBy(titlesOnly(intake, news()), yearOfType).values()) {
      if (ids.length < FEWEST_FOR_A_LISTING) continue;
      const flow = {
        task: "Reading summaries",
        source: summarySource(partsOf(ids[0]), ids),
        saveState: saveDownload,
      };
      // However long the log was, one page of summaries is worth the wait.
      await intake.take(flow, budgets.news, { left: Math.max(intake.upTo(allowed).left, 1) });
    }
    const queued = new Map(news().map((text) => [text.id, text]));
    const ids = new Set([...(await worthFetching()), ...titlesOnly(intake, news())]);
    const chosen = [...ids].flatMap((id) => (mayHaveXml(intake, id) && queued.get(id)) || []);
    await intake.take(textFlow(intake, "news", chosen), budgets.news, intake.upTo(allowed));
  }
  await intake.take(textFlow(intake, "news"), budgets.news, intake.upTo(USUAL_REQUESTS));
  await intake.take(textFlow(intake, "retries"), budgets.retries, intake.upTo(USUAL_REQUESTS));
}

function titlesOnly({ store }: Intake, queue: readonly QueuedText[]): string[] {
  return queue.flatMap(({ id }) => (documentById(store, LEGISLATION, id)?.view ? [] : id));
}

function mayHaveXml({ store }: Intake, id: string): boolean {
  return documentById(store, LEGISLATION, id)?.facts.hasXml !== false;
}

function yearOfType(id: string): string {
  const { type, year } = partsOf(id);
  return `${type}/${year}`;
}
