/** A store holds no Acts, but its instruments name them. `year` is NaN for a name without one. */
import { newestYear, textsHolding } from "../../connectors/store/monitoring/digest-lookups.ts";
import type { Store } from "../../connectors/store/store.ts";
import { namesAct } from "../../transforms/citations/initials.ts";
import { isMisspelling } from "../../transforms/digest/watch-names.ts";
import { enactmentsIn, isAct } from "../../transforms/legislation/effects/enactments.ts";

const RECENT_YEARS = 2;

export function isKnownAct(store: Store, name: string, year: number): boolean {
  for (const title of actsNamed(store, year)) if (namesAct(name, title)) return true;
  return false;
}

export function actMisspeltAs(store: Store, name: string, year: number): string | undefined {
  return [...actsNamed(store, year)].find((title) => isMisspelling(name, title));
}

/** The Acts of a year that stored instruments name or, with no year, all that recent ones name. */
function* actsNamed(store: Store, year: number): Generator<string> {
  const texts = year
    ? textsHolding(store, `Act ${year}`, year)
    : textsHolding(store, "Act ", newestYear(store) - RECENT_YEARS);
  const seen = new Set<string>();
  for (const text of texts) {
    // An instrument's title may begin with an Act's.
    for (const { title } of enactmentsIn(text.replace(/(?<=Act \d{4}) \(/g, "; ("))) {
      if (!isAct(title) || seen.has(title) || (year && !title.endsWith(`${year}`))) continue;
      seen.add(title);
      yield title;
    }
  }
}
