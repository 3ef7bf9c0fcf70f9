/** Grades: how much a document matters, from 0 to 4. They are evidence, and settle into one grade on reading. */
import { groupedBy } from "../values/collections.ts";
import { parseNumber } from "../values/numbers.ts";

export interface Grade {
  grade: number;
  /** The practice area, or in a corpus any one category. */
  area: string | null;
}

export interface GradeEvidence extends Grade {
  id: string;
  /** The name of a file, or `MARK_SOURCE`. */
  source: string;
  /** Who gave it, where the file says. For a mark, its profile; null is everyone. */
  grader: string | null;
}

export type Verdict = "important" | "noise";

export const TOP_GRADE = 4;
/** From here up, a grade counts as a positive when a ranking is measured. */
export const NOTABLE_GRADE = 2;
/** It holds a slash, so no file has this name. */
export const MARK_SOURCE = "sigleg/mark";
export const GRADE_OF_VERDICT: Readonly<Record<Verdict, number>> = { important: TOP_GRADE, noise: 0 };

export function verdictOf(grade: number): Verdict {
  return grade >= NOTABLE_GRADE ? "important" : "noise";
}

/** Undefined unless it is a number from 0 to 4. It may be a mean, such as 2.5. */
export function parseGrade(cell: string): number | undefined {
  const grade = parseNumber(cell);
  return grade !== undefined && grade >= 0 && grade <= TOP_GRADE ? grade : undefined;
}

/**
 * One grade for each document: the mean of its grades, and the area named most often.
 * A mark for everyone overrules the grades, and a profile's mark counts for that profile alone.
 */
export function settledGrades(evidence: readonly GradeEvidence[]): Map<string, Grade> {
  const shared = evidence.filter(({ source, grader }) => source !== MARK_SOURCE || grader === null);
  const settled = new Map<string, Grade>();
  for (const [id, given] of groupedBy(shared, (row) => row.id))
    settled.set(id, given.length === 1 ? given[0] : settle(given));
  return settled;
}

function settle(given: readonly GradeEvidence[]): Grade {
  const mark = given.find(({ source }) => source === MARK_SOURCE);
  const areas = given.flatMap(({ area }) => area ?? []).sort();
  const [commonest] = [...groupedBy(areas, (area) => area).values()].sort((a, b) => b.length - a.length);
  return {
    grade: mark?.grade ?? given.reduce((sum, { grade }) => sum + grade, 0) / given.length,
    area: commonest?.[0] ?? null,
  };
}
