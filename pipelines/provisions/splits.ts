/** The experiments of Šavelka, Grabmair and Ashley, as rows to train on and rows to test. */
import { seededRandom, uniform } from "../../models/solvers/random.ts";
import { rowsWhere } from "../../transforms/matrix/sparse.ts";
import type { LabelledProvision } from "../../transforms/provisions/codebook.ts";
import { distinct } from "../../transforms/values/collections.ts";

export const EXPERIMENTS = ["pooled", "intra", "cross", "multi"] as const;
export type Experiment = (typeof EXPERIMENTS)[number];

export interface Split {
  train: Int32Array;
  tests: Int32Array[];
}

const CHANCE_OF_TEST = 0.2;

/** For each repeat, 1 for the rows held out. A row with no document is a document of its own. */
export function drawDocuments(
  rows: readonly LabelledProvision[],
  repeats: number,
  seed: number,
): Uint8Array[] {
  const documents = rows.map(({ jurisdiction, document, text }) => `${jurisdiction}\0${document || text}`);
  const candidates = distinct(documents);
  return Array.from({ length: repeats }, (_, repeat) => {
    const random = seededRandom(seed, "documents", repeat);
    const held = new Set(candidates.filter(() => uniform(random) < CHANCE_OF_TEST));
    return Uint8Array.from(documents, (document) => Number(held.has(document)));
  });
}

/** Every experiment tests on the same draws. One that leaves the jurisdiction nothing on either side is passed over. */
export function splitsOf(
  experiment: Experiment,
  draws: readonly Uint8Array[],
  isOwn: (row: number) => boolean,
): Split[] {
  const splits = draws.flatMap((held) => {
    const test = rowsWhere(held.length, (row) => isOwn(row) && held[row] === 1);
    const rest = rowsWhere(held.length, (row) => isOwn(row) && held[row] === 0);
    const train =
      experiment === "intra"
        ? rest
        : rowsWhere(held.length, (row) => !isOwn(row) || (experiment !== "cross" && held[row] === 0));
    return test.length > 0 && rest.length > 0 && train.length > 0 ? { train, tests: [test] } : [];
  });
  // Other jurisdictions teach the same thing whatever is drawn.
  return experiment === "cross" && splits.length > 0
    ? [{ train: splits[0].train, tests: splits.flatMap(({ tests }) => tests) }]
    : splits;
}
