/** Appendix I.2: the instruments to put before experts. */

import { existsSync } from "node:fs";
import { writeCsv } from "../../connectors/outputs/study-files.ts";
import { seededRandom, shuffle } from "../../models/solvers/random.ts";
import { rowsWhere } from "../../transforms/matrix/sparse.ts";
import { linkOf } from "../../transforms/records/identity.ts";
import { SiglegError, UsageError } from "../../transforms/values/errors.ts";
import { reading } from "../runtime/job.ts";
import { type SubjectOptions, subjectOf, verdictsIn } from "./subject.ts";

export interface SampleOptions extends SubjectOptions {
  /** A CSV file. */
  out: string;
  /** A period. Default: the model's test period. */
  years?: string;
  /** The share of the unlabelled to draw. Default: 0.5. */
  share?: number;
  /** How many empty columns to leave. Default: 3. */
  raters?: number;
  seed?: number;
}

export interface SampleResult {
  file: string;
  positives: number;
  others: number;
}

/** Every positive and a share of the rest, shuffled, with nothing to show which is which. */
export async function drawSample(options: SampleOptions): Promise<SampleResult> {
  const { out, share = 0.5, raters = 3, seed = 1 } = options;
  if (!/\.csv$/i.test(out))
    throw new UsageError(
      `${out}: the sample is a CSV file, which any spreadsheet opens. End its name in .csv.`,
    );
  if (share > 1) throw new UsageError("The share is at most 1, as in 0.5 for half.");
  if (existsSync(out)) throw new UsageError(`${out} exists, and may hold ratings. Choose another name.`);
  const verdicts = await reading(options, (store) => {
    const subject = subjectOf(store, options);
    const period = options.years ?? subject.scorer.card.settings.test;
    if (!period) throw new UsageError("The model has no test period. Give --years.");
    return verdictsIn(subject, period);
  });
  const random = seededRandom(seed, "expert sample");
  const [positives, rest] = [true, false].map((is) =>
    rowsWhere(verdicts.length, (row) => verdicts[row].positive === is),
  );
  const others = shuffle(rest, random).slice(0, Math.floor(share * rest.length));
  const blanks = Object.fromEntries(Array.from({ length: raters }, (_, i) => [`rater ${i + 1}`, null]));
  const rows = Array.from(shuffle(Int32Array.from([...positives, ...others]), random), (row) => {
    const { document } = verdicts[row];
    return {
      id: document.id,
      title: document.facts.title ?? null,
      link: linkOf(document) ?? null,
      ...blanks,
    };
  });
  if (rows.length === 0)
    throw new SiglegError("TOO_LITTLE_DATA", "That period has nothing to draw. Choose another with --years.");
  await writeCsv(out, rows);
  return { file: out, positives: positives.length, others: others.length };
}
