/** Kinds of firm, as in appendix E of Zubek, Dasgupta and Doyle (2020). */

import { parseCount } from "../values/numbers.ts";
import type { Firm, Listing } from "./firm-ids.ts";

/** The firm IDs of each kind. A firm goes by its latest listing that says, and is of no kind where none does. */
export function firmsByKind(firms: readonly Firm[]): Map<string, Set<string>> {
  const kinds = new Map(
    ["large", "small", "London", "regional", "mixed", "full-service", "specialised"].map((kind) => [
      kind,
      new Set<string>(),
    ]),
  );
  const known = <T>(read: (listing: Listing) => T | null): [string, T][] =>
    firms.flatMap(({ fid, decisions }): [string, T][] => {
      const values = decisions.toSorted((a, b) => b.year - a.year).map(read);
      const value = values.find((each) => each !== null);
      return value === undefined ? [] : [[fid, value]];
    });
  const splitAtMean = (counts: [string, number][], above: string, rest: string): void => {
    const mean = counts.reduce((sum, [, count]) => sum + count, 0) / counts.length;
    for (const [fid, count] of counts) kinds.get(count > mean ? above : rest)?.add(fid);
  };
  splitAtMean(
    known(({ partners }) => partners),
    "large",
    "small",
  );
  splitAtMean(
    known(({ practiceAreas: areas }) => (areas ? (parseCount(areas) ?? itemsOf(areas).length) : null)),
    "full-service",
    "specialised",
  );
  // A bare number of offices does not say where they are.
  for (const [fid, towns] of known(({ offices }) =>
    offices && parseCount(offices) === undefined ? itemsOf(offices) : null,
  )) {
    const inLondon = towns.filter((town) => /\blondon\b/i.test(town)).length;
    kinds.get(inLondon === 0 ? "regional" : inLondon === towns.length ? "London" : "mixed")?.add(fid);
  }
  return kinds;
}

function itemsOf(list: string): string[] {
  return list.split(/[;|]/.test(list) ? /[;|]/ : /[,/]| and | & /).filter((item) => item.trim());
}
