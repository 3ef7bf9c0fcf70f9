/** Loads the graded rows for a model, or says what is missing. */
import { createHash } from "node:crypto";
import { documentsIn, type StoredDocument } from "../../connectors/store/documents/documents.ts";
import { replacements } from "../../connectors/store/documents/successions.ts";
import { gradedYears, gradesIn } from "../../connectors/store/labels/grades.ts";
import { type Grade, NOTABLE_GRADE, settledGrades } from "../../transforms/grades/grades.ts";
import type { Document, View } from "../../transforms/records/records.ts";
import { SiglegError } from "../../transforms/values/errors.ts";
import type { Period } from "../../transforms/values/period.ts";
import { type Exclusion, type LeftOut, ONLY_A_PDF, outsidePopulation, sift } from "../learning/population.ts";
import type { TrainingJob } from "../learning/trainer.ts";
import { emptyPeriod, periodsOf, spanBefore } from "../learning/training-data.ts";
import { textOf } from "./encoding.ts";

export interface GradedRow extends Grade {
  document: StoredDocument;
}

export interface GradedData {
  period: Period | null;
  view: View;
  /** In time order. */
  train: GradedRow[];
  test: GradedRow[];
  /** The training period's documents that have text and no grade. */
  ungraded: StoredDocument[];
  leftOut: LeftOut[];
}

export function loadGradedData({ store, collection, settings, options }: TrainingJob): GradedData {
  const replaced = replacements(store, collection);
  const grades = settledGrades(
    gradesIn(store, collection).map((row) => Object.assign(row, { id: replaced.get(row.id) ?? row.id })),
  );
  if (grades.size === 0)
    throw new SiglegError(
      "TOO_LITTLE_DATA",
      'There are no grades. Add some with "sigleg grades import FILE".',
    );
  const periods = periodsOf(settings);
  const period = periods.train ?? gradedSpan(gradedYears(store, collection), periods.test);
  const positives = new Set([...grades].flatMap(([id, { grade }]) => (grade >= NOTABLE_GRADE ? id : [])));

  // A graded title is worth learning from, even where the instrument is only a PDF.
  const outside = outsidePopulation(store, collection, settings.types).filter(
    ({ reason }) => reason !== ONLY_A_PDF,
  );
  const noGrade: Exclusion = { reason: "it has no grade", applies: ({ id }) => !grades.has(id) };
  const rowsIn = (
    name: LeftOut["period"],
    documents: StoredDocument[],
    within: Period | null,
    more: Exclusion,
  ): { rows: GradedRow[]; leftOut: LeftOut[] } => {
    const { kept, leftOut } = sift(documents, [noGrade, ...outside, more], positives, name);
    if (kept.length === 0)
      throw new SiglegError("TOO_LITTLE_DATA", emptyPeriod(store, collection, within, leftOut));
    return {
      leftOut,
      rows: kept.map((document): GradedRow => ({ ...(grades.get(document.id) as Grade), document })),
    };
  };

  const inPeriod = documentsIn(store, collection, period ?? undefined);
  const train = rowsIn("train", inPeriod, period, {
    reason: "neither its title nor its text is in the store",
    applies: (document) => !hasText(document) && !document.facts.title,
  });
  // Bare titles are mostly road and flying orders, which are so easy to rank low that they flatter every metric.
  const test = periods.test
    ? rowsIn("test", documentsIn(store, collection, periods.test), periods.test, {
        reason: "no summary or text is in the store",
        applies: (document) => !hasText(document),
      })
    : { rows: [], leftOut: [] };
  return {
    period,
    view: options.view ?? "listing",
    train: train.rows,
    test: test.rows,
    ungraded: inPeriod.filter(
      (document) =>
        hasText(document) && noGrade.applies(document) && !outside.some(({ applies }) => applies(document)),
    ),
    leftOut: [...train.leftOut, ...test.leftOut],
  };
}

/** Names the training rows and their grades, whatever store they are in. */
export function checksumOfGraded({ train, view }: GradedData): string {
  const hash = createHash("sha256");
  for (const { document, grade, area } of train) {
    const { id, facts, features = null } = document;
    hash.update(`${JSON.stringify([id, grade, area, facts.title, features])}${textOf(document, view)}\n`);
  }
  return `sha256:${hash.digest("hex")}`;
}

/** 1 for each row that counts as a positive. */
export function notable(rows: readonly GradedRow[]): Uint8Array {
  return Uint8Array.from(rows, ({ grade }) => Number(grade >= NOTABLE_GRADE));
}

export function hasText({ view }: Document): boolean {
  return view !== null;
}

/** All that is graded, before any test. */
function gradedSpan(years: readonly (number | null)[], test: Period | null): Period | null {
  const known = years.filter((year) => year !== null);
  if (!test && known.length < years.length) return null;
  const firstTested = test ? Number.parseInt(String(test.from), 10) : Number.POSITIVE_INFINITY;
  if (known.some((year) => year < firstTested || (year === firstTested && test?.by === "date")))
    return spanBefore(known, test);
  throw new SiglegError(
    "TOO_LITTLE_DATA",
    "There are no grades before the test period. Choose a later one, or give --train.",
  );
}
