/** Tells readers what they have not been told, once. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { writeWhole } from "../../connectors/files/files.ts";
import type { HttpOptions } from "../../connectors/http/client.ts";
import { getCursor, setCursor } from "../../connectors/store/cursors.ts";
import { documentById, type StoredDocument } from "../../connectors/store/documents/documents.ts";
import { currentId } from "../../connectors/store/documents/successions.ts";
import { withdrawalsIn } from "../../connectors/store/documents/withdrawals.ts";
import type { Delivery } from "../../connectors/store/monitoring/deliveries.ts";
import {
  latestDigests,
  type NewsState,
  openNews,
  saveDigest,
  setNewsState,
  toldForerunners,
} from "../../connectors/store/monitoring/news.ts";
import type { Store } from "../../connectors/store/store.ts";
import type { Digest, DigestEntry } from "../../transforms/digest/digest.ts";
import { atomFeed, formatDigest } from "../../transforms/digest/digest-formats.ts";
import type { Profile } from "../../transforms/digest/profiles.ts";
import { isDraft } from "../../transforms/records/identity.ts";
import { LEGISLATION } from "../../transforms/records/records.ts";
import { SiglegError } from "../../transforms/values/errors.ts";
import type { Scorer } from "../learning/scorer.ts";
import type { CutOptions } from "../learning/with-cut.ts";
import { DEFAULT_STORE } from "../runtime/defaults.ts";
import type { JobOptions } from "../runtime/job.ts";
import { digestOf, entriesFor, underProfile } from "./digest.ts";

export interface DigestJob {
  store: Store;
  run: number;
  scorer: Scorer;
  now(): Date;
}

export interface AnnounceOptions extends JobOptions, CutOptions, HttpOptions {
  /** Where the digest's files go. Default: beside the store, as `sigleg-digest`. */
  digestDir?: string;
  profiles?: Record<string, Profile>;
  /** Gets the digest as soon as it is written, before any backfill. If it throws, nothing counts as told. */
  onDigest?: (digest: Digest) => void | Promise<void>;
}

export async function announceNews(
  job: DigestJob,
  firstSince: string,
  options: AnnounceOptions,
): Promise<{ digest: Digest; digestDir: string; deliveries: Delivery[] }> {
  const { db = DEFAULT_STORE, profiles = {}, onDigest } = options;
  const folder = options.digestDir ?? `${db.replace(/\.(?:db|sqlite3?)$/, "")}-digest`;
  const digest = await announce(job, firstSince, { folder, profiles, onDigest });
  return { digest, digestDir: folder, deliveries: [] };
}

export async function textsWorthFetching(
  { store, scorer }: DigestJob,
  _options: AnnounceOptions,
): Promise<string[]> {
  const documents = openNews(store)
    .filter(({ state }) => state === "untold")
    .flatMap(({ id }) => documentById(store, LEGISLATION, id) ?? [])
    .filter(({ view }) => view !== "full");
  return entriesFor(scorer, documents)
    .filter(({ significant, provisional }) => significant || provisional)
    .map(({ id }) => id);
}

export function requireDelivered(deliveries: readonly Delivery[]): void {
  const errors = deliveries.flatMap(({ error }) => error ?? []);
  if (errors.length > 0) throw new SiglegError("NETWORK", errors.join("\n"));
}

interface Outlets {
  folder: string;
  profiles: Record<string, Profile>;
  onDigest?: (digest: Digest) => void | Promise<void>;
}

const CURSOR = "announced";
const DIGESTS_IN_FEED = 30;

/**
 * Nothing counts as told until the files are written and `onDigest` has returned. After a failure the
 * next run writes the same digest again, under the same number, with whatever has come since.
 */
export async function announce(
  refresh: DigestJob,
  firstSince: string,
  { folder, profiles, onDigest }: Outlets,
): Promise<Digest> {
  const { store, run, scorer } = refresh;
  const { entries, states } = untold(refresh);
  const earlier = latestDigests(store, entries.length > 0 ? DIGESTS_IN_FEED - 1 : 1);
  const until = refresh.now().toISOString();
  const number = entries.length > 0 ? (earlier[0]?.number ?? 0) + 1 : null;
  const digest = {
    ...digestOf(scorer, entries, getCursor<string>(store, CURSOR) ?? firstSince, until),
    number,
  };

  for (const name of [undefined, ...Object.keys(profiles)]) {
    const directory = join(folder, name ?? "");
    const isFirst = !existsSync(join(directory, "latest.md"));
    // An empty digest does not replace one that may not have been read yet.
    if (entries.length === 0 && !isFirst) continue;
    const recent = name
      ? await underProfile(store, [digest, ...earlier], name, profiles)
      : [digest, ...earlier];
    const markdown = formatDigest(recent[0], "markdown");
    const files: Record<string, string> = { "feed.atom": atomFeed(recent) };
    if (recent[0].entries.length > 0) files[`digest-${String(number).padStart(4, "0")}.md`] = markdown;
    if (recent[0].entries.length > 0 || isFirst)
      Object.assign(files, {
        "latest.json": `${JSON.stringify(recent[0], null, 2)}\n`,
        "latest.md": markdown,
      });
    for (const [file, content] of Object.entries(files)) await writeWhole(join(directory, file), [content]);
  }
  await onDigest?.(digest);

  store.transaction(() => {
    for (const [id, state] of states) setNewsState(store, id, state);
    if (number !== null) saveDigest(store, run, digest);
    setCursor(store, CURSOR, until);
  });
  return digest;
}

function untold({ store, scorer }: DigestJob): { entries: DigestEntry[]; states: Map<string, NewsState> } {
  const withdrawals = withdrawalsIn(store, LEGISLATION);
  const news = new Map(openNews(store).map(({ id, state }) => [id, state]));
  const states = new Map<string, NewsState>();
  const documents: StoredDocument[] = [];
  for (const [id, state] of news) {
    const isWithdrawn = withdrawals.has(id);
    const isToldOtherwise =
      currentId(store, id) !== id || toldForerunners(store, id).some((earlier) => !isDraft(earlier));
    if (isWithdrawn && state === "withdrawn") continue;
    states.set(id, isWithdrawn ? "withdrawn" : "told");
    const document = documentById(store, LEGISLATION, id);
    if (document && !isToldOtherwise && !(isWithdrawn && state === "untold")) documents.push(document);
  }
  const entries = entriesFor(scorer, documents).flatMap((entry): DigestEntry[] => {
    if (withdrawals.has(entry.id)) return [{ ...entry, kind: "withdrawn", significant: false, reasons: [] }];
    if (entry.provisional) states.set(entry.id, "provisional");
    if (news.get(entry.id) !== "provisional") return [entry];
    return entry.significant ? [{ ...entry, kind: "update" }] : [];
  });
  return { entries, states };
}
