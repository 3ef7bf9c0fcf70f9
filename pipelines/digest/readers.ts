/** Those whom a digest is for: everyone, and each profile. */
import type { Store } from "../../connectors/store/store.ts";
import type { Profile, ProfileFilter } from "../../transforms/digest/profiles.ts";
import type { Watch } from "../../transforms/digest/watches.ts";
import { AREAS, areaName } from "../../transforms/grades/areas.ts";
import { LEGISLATION } from "../../transforms/records/records.ts";
import { UsageError } from "../../transforms/values/errors.ts";
import { suggestion } from "../../transforms/values/suggestions.ts";
import { type MarkedScorer, withMarks } from "../grades/marked-scorer.ts";
import { digestScorer } from "../learning/model-choice.ts";
import { areasScorer, type Scorer } from "../learning/scorer.ts";
import { type CutOptions, withCut } from "../learning/with-cut.ts";
import type { JobOptions } from "../runtime/job.ts";

export interface ReaderOptions extends JobOptions, CutOptions {
  profiles?: Record<string, Profile>;
  /** A table of short names for instruments, laid over the one that ships. Watches may use them. */
  aliases?: string;
  /** The kinds of instrument to follow. Default: `uksi` and `ukdsi`. */
  types?: string[];
}

export interface Reader {
  /** Null for the whole digest. */
  profile: string | null;
  /** The digest's model, with this reader's marks and cut. */
  scorer: MarkedScorer;
  /** Undefined for the whole digest, which leaves nothing out. */
  filter?: ProfileFilter;
  watches: Watch[];
  warnings: string[];
}

export interface Audience {
  readers: Reader[];
  /** The digest's model if it knows practice areas, and otherwise the starter. */
  areaScorer: Scorer;
}

/** A reader for each name, where null is everyone. A team's own budget is measured on the year to `until`. */
export async function loadAudience(
  store: Store,
  names: readonly (string | null)[],
  until: string,
  options: ReaderOptions,
): Promise<Audience> {
  const scorer = digestScorer(store, {});
  const areaScorer = areasScorer(store, LEGISLATION, scorer) ?? scorer;
  const readers: Reader[] = [];
  for (const name of names) {
    readers.push(
      name === null
        ? {
            profile: null,
            scorer: scorerFor(store, scorer, undefined, options.cut),
            watches: [],
            warnings: [],
          }
        : await profileReader(store, name, { scorer, areaScorer }, until, options),
    );
  }
  return { readers, areaScorer };
}

export function profileNamed(name: string, { profiles = {} }: ReaderOptions): Profile {
  if (Object.hasOwn(profiles, name)) return profiles[name];
  throw new UsageError(
    `There is no profile "${name}". The settings have: ${Object.keys(profiles).join(", ") || "none"}.`,
  );
}

function scorerFor(
  store: Store,
  scorer: Scorer,
  profile: string | undefined,
  cut: string | undefined,
): MarkedScorer {
  const marked = withMarks(store, LEGISLATION, scorer, profile);
  return { ...marked, ...withCut(marked, { cut }) };
}

async function profileReader(
  store: Store,
  name: string,
  { scorer, areaScorer }: { scorer: Scorer; areaScorer: Scorer },
  until: string,
  options: ReaderOptions,
): Promise<Reader> {
  const profile = profileNamed(name, options);
  const { areas = [], departments = [], watch = [], cut = options.cut } = profile;
  const knownAreas = areaScorer.card.areas ?? AREAS;
  const unknown = areas.find((area) => !knownAreas.includes(areaName(area)));
  if (unknown !== undefined)
    throw new UsageError(
      `profiles.${name}.areas: there is no area "${unknown}". ${suggestion(areaName(unknown), knownAreas)}`,
    );
  // Tables and the citation finder are slow to load, and most profiles need neither.
  const { profileFilter } = await import("../../transforms/digest/profiles.ts");
  const clusters =
    departments.length > 0
      ? (await (await import("../../connectors/tables/reference.ts")).loadReferenceTables()).clusters
      : [];
  const team = { scorer: scorerFor(store, scorer, name, cut), filter: profileFilter(profile, clusters) };
  return {
    profile: name,
    filter: team.filter,
    scorer:
      profile.cut === undefined
        ? team.scorer
        : (await import("./team-cut.ts")).withTeamCut(store, { ...team, areaScorer }, until, options.types),
    ...(watch.length > 0
      ? await (await import("./watches.ts")).resolveWatches(store, watch, options)
      : { watches: [], warnings: [] }),
  };
}
