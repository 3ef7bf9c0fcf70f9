import {
  documentById,
  idsIssuedIn,
  type StoredDocument,
} from "../../connectors/store/documents/documents.ts";
import { isWrittenFor, latestDigests } from "../../connectors/store/monitoring/digests.ts";
import type { Store } from "../../connectors/store/store.ts";
import type { Digest } from "../../transforms/digest/digest.ts";
import { LEGISLATION } from "../../transforms/records/records.ts";
import { addDays, dayInUk } from "../../transforms/values/dates.ts";
import { UsageError } from "../../transforms/values/errors.ts";
import { parseDay } from "../../transforms/values/period.ts";
import { digestModelName } from "../learning/model-choice.ts";
import { reading, timeOf } from "../runtime/job.ts";
import { withAffectedIdentified } from "./affected.ts";
import { commencingBetween, diaryOf, lastDayOfDiary, standingDocuments } from "./diary.ts";
import { asKind, describeAll, entriesFor, isSignificant, modelOf, warningsOf } from "./entries.ts";
import { loadAudience, profileNamed, type ReaderOptions } from "./readers.ts";

export interface DigestOptions extends ReaderOptions {
  /** Work out a digest of what was issued from this day on. Default: repeat the latest digest. */
  since?: string;
  /** The last day to cover. Default: today. */
  until?: string;
  /** The name of one of `profiles`. */
  profile?: string;
}

export const FIRST_DIGEST_DAYS = 14;

/** Repeats the latest digest, or works one out for any period. It changes nothing about what counts as told. */
export async function digest(options: DigestOptions = {}): Promise<Digest> {
  const [since, until] = [options.since, options.until].map((day) =>
    day === undefined ? undefined : parseDay(day),
  );
  const last = until ?? dayInUk(timeOf(options).toISOString());
  const first = since ?? addDays(last, -FIRST_DIGEST_DAYS);
  if (first > last) throw new UsageError(`The period from ${first} to ${last} ends before it starts.`);
  return reading(options, async (store) => {
    const latest = (since ?? until) ? undefined : await repeated(store, options);
    if (latest) return latest;
    const documents = standingDocuments(store, idsIssuedIn(store, first, last), options.types);
    return workedOut(store, { number: null, since: first, until: last }, documents, options);
  });
}

/** A profile that is new or has changed is applied afresh to the instruments of the latest digest. */
async function repeated(store: Store, options: DigestOptions): Promise<Digest | undefined> {
  const [whole] = latestDigests(store, null, 1);
  if (!whole) return undefined;
  if (options.profile === undefined) return cutAgain(store, whole, options);
  const profile = profileNamed(options.profile, options);
  const [own] = latestDigests(store, options.profile, 1);
  const isLatest = own && Number(own.number) >= Number(whole.number);
  if (isLatest && isWrittenFor(store, own, profile)) return cutAgain(store, own, options);

  const told = new Map(
    [...whole.entries, ...(isLatest ? own.entries : [])].map(({ id, kind }) => [id, kind]),
  );
  const documents = [...told.keys()].flatMap((id) => documentById(store, LEGISLATION, id) ?? []);
  const afresh = await workedOut(store, isLatest ? own : whole, documents, options);
  return { ...afresh, entries: afresh.entries.map((entry) => asKind(entry, told.get(entry.id) ?? "new")) };
}

/** Another model's scores are on another scale, so its digest stays as it was told. */
async function cutAgain(store: Store, told: Digest, options: DigestOptions): Promise<Digest> {
  if (options.cut === undefined || told.model.name !== digestModelName(store)) return told;
  const [reader] = (await loadAudience(store, [told.profile], told.until, options)).readers;
  const entries = told.entries.map((entry) => ({
    ...entry,
    significant: entry.kind !== "withdrawn" && isSignificant(entry, reader.scorer.card),
  }));
  return { ...told, model: modelOf(reader), entries };
}

async function workedOut(
  store: Store,
  { number, since, until }: Pick<Digest, "number" | "since" | "until">,
  documents: readonly StoredDocument[],
  options: DigestOptions,
): Promise<Digest> {
  const audience = await loadAudience(store, [options.profile ?? null], until, options);
  const [reader] = audience.readers;
  for (const warning of reader.warnings) options.reporter?.note(warning);
  const today = dayInUk(until);
  const days = { first: today, last: lastDayOfDiary(today), issuedBy: today };
  const commencing = commencingBetween(store, days, options.types);
  const [entries, upcoming] = [documents, commencing].map((some) =>
    entriesFor(reader, describeAll(store, audience, some)),
  );
  return {
    number,
    since,
    until,
    profile: reader.profile,
    model: modelOf(reader),
    entries: withAffectedIdentified(store, entries),
    comingIntoForce: diaryOf(upcoming, today),
    ...warningsOf(reader),
  };
}
