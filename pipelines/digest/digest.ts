import {
  documentById,
  idsIssuedIn,
  type StoredDocument,
} from "../../connectors/store/documents/documents.ts";
import { currentId } from "../../connectors/store/documents/successions.ts";
import { withdrawalsIn } from "../../connectors/store/documents/withdrawals.ts";
import { latestDigests } from "../../connectors/store/monitoring/news.ts";
import type { Store } from "../../connectors/store/store.ts";
import { loadReferenceTables } from "../../connectors/tables/reference.ts";
import { byScore, type Digest, type DigestEntry } from "../../transforms/digest/digest.ts";
import { type Profile, profileFilter } from "../../transforms/digest/profiles.ts";
import { reasonsIn } from "../../transforms/digest/reasons.ts";
import { DEFAULT_TYPES, isDraft, linkTo, partsOf } from "../../transforms/records/identity.ts";
import { hasView, LEGISLATION } from "../../transforms/records/records.ts";
import { addDays, dayInUk } from "../../transforms/values/dates.ts";
import { UsageError } from "../../transforms/values/errors.ts";
import { parseDay } from "../../transforms/values/period.ts";
import { describeModel, effectsOf, scoresOf } from "../learning/model-card.ts";
import { digestModelName, digestScorer } from "../learning/model-choice.ts";
import type { Scorer } from "../learning/scorer.ts";
import type { CutOptions } from "../learning/with-cut.ts";
import { type JobOptions, reading, timeOf } from "../runtime/job.ts";

export interface DigestOptions extends JobOptions, CutOptions {
  /** Work out a digest of what was issued from this day on. Default: repeat the latest digest. */
  since?: string;
  /** The last day to cover. Default: today. */
  until?: string;
  /** The name of one of `profiles`. */
  profile?: string;
  profiles?: Record<string, Profile>;
  types?: string[];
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
    const latest = (since ?? until) ? undefined : latestDigests(store, 1).at(0);
    const whole = latest ? cutAgain(store, latest, options) : forPeriod(store, first, last, options);
    return options.profile === undefined
      ? whole
      : (await underProfile(store, [whole], options.profile, options.profiles ?? {}))[0];
  });
}

export function digestOf(
  { card, cut }: Scorer,
  entries: DigestEntry[],
  since: string,
  until: string,
): Digest {
  return {
    number: null,
    since,
    until,
    profile: null,
    model: { name: card.name, cutoff: card.cutoff, about: describeModel(card, cut) },
    entries,
  };
}

export function entriesFor({ card, model }: Scorer, documents: readonly StoredDocument[]): DigestEntry[] {
  if (documents.length === 0) return [];
  const scores = scoresOf(model(), documents);
  const effects = effectsOf(model(), documents);
  return documents
    .map((document, row): DigestEntry => {
      const { id, facts } = document;
      const provisional = !hasView(document, card.view);
      return {
        id,
        title: facts.title ?? null,
        link: linkTo(id),
        kind: "new",
        draft: isDraft(id),
        provisional,
        score: scores[row],
        significant: !provisional && scores[row] >= card.cutoff,
        reasons: reasonsIn(effects(row), document),
        made: facts.made ?? null,
        inForce: facts.inForce ?? null,
      };
    })
    .sort(byScore);
}

export async function underProfile(
  store: Store,
  digests: readonly Digest[],
  name: string,
  profiles: Record<string, Profile>,
): Promise<Digest[]> {
  if (!Object.hasOwn(profiles, name)) {
    throw new UsageError(
      `There is no profile "${name}". The settings have: ${Object.keys(profiles).join(", ") || "none"}.`,
    );
  }
  const filter = profileFilter(profiles[name], (await loadReferenceTables()).clusters);
  const filtered = (entry: DigestEntry): DigestEntry[] => {
    const document = documentById(store, LEGISLATION, entry.id);
    const unchecked = document && filter(document);
    return unchecked ? [{ ...entry, unchecked }] : [];
  };
  return digests.map((whole) => ({ ...whole, profile: name, entries: whole.entries.flatMap(filtered) }));
}

/** Another model's scores are on another scale, so its digest stays as it was told. */
function cutAgain(store: Store, told: Digest, options: DigestOptions): Digest {
  if (options.cut === undefined || told.model.name !== digestModelName(store)) return told;
  const scorer = digestScorer(store, options);
  const entries = told.entries.map((entry) => ({
    ...entry,
    significant: entry.kind !== "withdrawn" && !entry.provisional && entry.score >= scorer.card.cutoff,
  }));
  return { ...digestOf(scorer, entries, told.since, told.until), number: told.number };
}

function forPeriod(store: Store, first: string, last: string, options: DigestOptions): Digest {
  const types = options.types ?? DEFAULT_TYPES;
  const withdrawals = withdrawalsIn(store, LEGISLATION);
  const documents = idsIssuedIn(store, first, last)
    .filter((id) => types.includes(partsOf(id).type) && !withdrawals.has(id) && currentId(store, id) === id)
    .flatMap((id) => documentById(store, LEGISLATION, id) ?? []);
  const scorer = digestScorer(store, options);
  return digestOf(scorer, entriesFor(scorer, documents), first, last);
}
