/** The `grades` table. A grade is never changed: it is withdrawn, and another is added. */
import type { Grade, GradeEvidence } from "../../../transforms/grades/grades.ts";
import type { Change } from "../../../transforms/records/ledger.ts";
import type { Store } from "../store.ts";

/** What tells one standing grade from another. */
export interface GradeKey extends Pick<GradeEvidence, "source" | "grader"> {
  document: number;
  /** The path of the file that gave it, if one did. */
  file?: string;
}

const STANDING = `SELECT id, source, grader, grade, area
  FROM grades CROSS JOIN documents ON documents.key = grades.document WHERE withdrawn_in_run IS NULL`;
const OF_KEY =
  "source = ? AND document = ? AND ifnull(grader, '') = ? AND ifnull(file, '') = ? AND withdrawn_in_run IS NULL";
const ADD = "INSERT INTO grades VALUES (?, ?, ?, ?, ?, ?, ?, NULL)";

/** Adds a grade, in place of any that the same source and grader gave the document before. */
export function saveGrade(store: Store, run: number, given: GradeKey & Grade): Change {
  const { document, source, grader, grade, area, file = null } = given;
  const before = store.get<Grade>(`SELECT grade, area FROM grades WHERE ${OF_KEY}`, valuesOf(given));
  if (before?.grade === grade && before.area === area) return "unchanged";
  if (before) withdrawGrade(store, run, given);
  store.run(ADD, document, source, grader, grade, area, file, run);
  return before ? "updated" : "added";
}

/** The rowid of the standing grade, if there is one. */
export function gradeRows(store: Store, key: GradeKey): number[] {
  return store
    .all<{ rowid: number }>(`SELECT rowid FROM grades WHERE ${OF_KEY}`, valuesOf(key))
    .map(({ rowid }) => rowid);
}

/** False when there was none. */
export function withdrawGrade(store: Store, run: number, key: GradeKey): boolean {
  return store.run(`UPDATE grades SET withdrawn_in_run = ? WHERE ${OF_KEY}`, run, valuesOf(key)).changes > 0;
}

/** The standing grades of a collection, marks included, in an order that no import changes. */
export function gradesIn(store: Store, collection: string): GradeEvidence[] {
  return store.all(`${STANDING} AND collection = ? ORDER BY id, source, grader, grade, area`, collection);
}

export function gradesFrom(store: Store, collection: string, source: string): GradeEvidence[] {
  return store.all(`${STANDING} AND source = ? AND collection = ? ORDER BY id, grader`, source, collection);
}

/** Null stands for documents that have no year. */
export function gradedYears(store: Store, collection: string): (number | null)[] {
  const sql = `SELECT DISTINCT year FROM grades CROSS JOIN documents ON documents.key = grades.document
    WHERE withdrawn_in_run IS NULL AND collection = ?`;
  return store.all<{ year: number | null }>(sql, collection).map(({ year }) => year);
}

/** The standing grades of some documents, by their keys. */
export function gradesFor(store: Store, documents: readonly number[]): GradeEvidence[] {
  return store.all(
    `${STANDING} AND document IN (SELECT value FROM json_each(?)) ORDER BY source, grader`,
    JSON.stringify(documents),
  );
}

function valuesOf({ source, document, grader, file }: GradeKey): (string | number)[] {
  return [source, document, grader ?? "", file ?? ""];
}
