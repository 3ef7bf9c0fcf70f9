/** Whether an instrument touches an Act or instrument that a team watches. */
import { namesAct } from "../citations/initials.ts";
import { isNamedAfter, relationInTitle } from "../legislation/effects/affects.ts";
import { type Enactment, enactmentsIn, isAct } from "../legislation/effects/enactments.ts";
import { idsSharingNumber } from "../records/identity.ts";
import type { Document } from "../records/records.ts";
import { nameKey } from "../text/text.ts";
import type { Description } from "./description.ts";
import { isInitials } from "./watch-names.ts";

/** Known by its id, its title or both. An Act's title may be short, as in "ERA 1996". */
export interface Watch {
  /** As the profile writes it. */
  written: string;
  id: string | null;
  title: string | null;
}

const VERBS = { amends: "Amends", revokes: "Revokes", commences: "Commences" } as const;

/** A sentence for each watch that the instrument meets. */
export function watchesMet(
  watches: readonly Watch[],
  document: Document,
  description: Description,
): string[] {
  const related = [
    ...description.affects.map((affected) => ({ ...affected, verb: VERBS[affected.relation] })),
    ...description.madeUnder.map((enabling) => ({ ...enabling, verb: "Made under" })),
  ];
  return watches.flatMap((watch) => {
    const met = related.find((enactment) => isWatched(watch, enactment));
    if (met)
      return `${met.verb} ${/ (?:\d{4}|\D+)$/.test(met.title) ? "the " : ""}${met.title}, which you watch.`;
    const named = namedInTitle(watch, document);
    if (named) return `Its title points to the ${named.replace(/^The /, "")}, which you watch.`;
    // An amending instrument whose summary never says what it amends has named it by way of background.
    const isVague =
      document.view !== "full" &&
      description.affects.length === 0 &&
      relationInTitle(document.facts.title ?? "");
    return isVague && mentionsWatch([watch], document)
      ? `Its note names ${watch.written}, which you watch.`
      : [];
  });
}

/** A summary that only names a watched enactment may yet, in its full text, be made under it. */
export function mentionsWatch(watches: readonly Watch[], { facts }: Document): boolean {
  const named = watches.length > 0 ? enactmentsIn(facts.summary ?? "") : [];
  return named.some((enactment) => watches.some((watch) => isWatched(watch, enactment)));
}

function isWatched({ id, title }: Watch, enactment: Enactment): boolean {
  if (id && enactment.id && idsSharingNumber(enactment.id).some((one) => idsSharingNumber(id).includes(one)))
    return true;
  if (title === null) return false;
  return isAct(enactment.title) || isInitials(title)
    ? namesAct(title, enactment.title)
    : [enactment.title, enactment.title.replace(/ \d{4}$/, "")].some(
        (one) => titleKey(one) === titleKey(title),
      );
}

/** Drafters name an instrument after the Act that it serves, or the instrument that it amends. */
function namedInTitle(watch: Watch, { facts: { title = "" }, view }: Document): string | undefined {
  if (watch.title === null) return undefined;
  const act = /^(?:The )?(.*?\bAct \d{4})\b/.exec(title)?.[1];
  if (act && namesAct(watch.title, act)) return act;
  // Several instruments may share a name, so the text decides once there is one.
  return view === null && relationInTitle(title) && isNamedAfter(title, watch.title)
    ? watch.title
    : undefined;
}

function titleKey(title: string): string {
  return nameKey(title).replace(/^the | revoked$/g, "");
}
