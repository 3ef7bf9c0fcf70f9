/** A profile's own reading budget or share, which counts that team's instruments alone. */
import { idsIssuedIn, type StoredDocument } from "../../connectors/store/documents/documents.ts";
import type { Store } from "../../connectors/store/store.ts";
import { temporaryKindOf } from "../../transforms/digest/description.ts";
import type { ProfileFilter } from "../../transforms/digest/profiles.ts";
import { parseCut } from "../../transforms/values/cut.ts";
import { addDays, DAY_MS, dayInUk } from "../../transforms/values/dates.ts";
import type { MarkedScorer } from "../grades/marked-scorer.ts";
import { type Scorer, whyUnscored } from "../learning/scorer.ts";
import { standingDocuments } from "./diary.ts";

interface Team {
  scorer: MarkedScorer;
  filter: ProfileFilter;
  areaScorer: Scorer;
}

const DAYS_MEASURED = 364;

/** Moves the cut-off to where it would have met the budget in the year to `until`, or as much of it as is stored. */
export function withTeamCut(
  store: Store,
  { scorer, filter, areaScorer }: Team,
  until: string,
  types?: readonly string[],
): MarkedScorer {
  const cut = parseCut(scorer.cut ?? "model");
  if (!cut || "recall" in cut) return scorer;
  const last = dayInUk(until);
  const issued = standingDocuments(store, idsIssuedIn(store, addDays(last, 1 - DAYS_MEASURED), last), types);
  const candidates = issued.filter(
    (document) => !temporaryKindOf(document.facts.title ?? "") && !whyUnscored(document, scorer.card),
  );
  const areas = areaScorer.areas(candidates);
  const itsOwn = candidates.filter((document, row) => filter(document, areas[row])?.length === 0);
  if (itsOwn.length === 0) return scorer;

  const scores = scorer.scores(itsOwn).sort((a, b) => b - a);
  const allowed = Math.ceil("share" in cut ? cut.share * scores.length : cut.perWeek * weeksOf(issued, last));
  return { ...scorer, card: { ...scorer.card, cutoff: allowed < scores.length ? scores[allowed - 1] : 0 } };
}

/** Weeks of which the store holds nothing do not count. */
function weeksOf(documents: readonly StoredDocument[], last: string): number {
  const weekOf = ({ facts, date }: StoredDocument): number =>
    Math.floor((Date.parse(last) - Date.parse(facts.published ?? date ?? last)) / (7 * DAY_MS));
  return new Set(documents.map(weekOf)).size;
}
