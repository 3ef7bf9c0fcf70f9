/** Imports a table of grades. */
import { basename } from "node:path";
import { type GradeKey, gradeRows, saveGrade } from "../../connectors/store/labels/grades.ts";
import {
  type Column,
  openTable,
  sheetsNote,
  type TableRow,
  tableSource,
} from "../../connectors/tables/read.ts";
import { areaName } from "../../transforms/grades/areas.ts";
import { type Grade, parseGrade, TOP_GRADE } from "../../transforms/grades/grades.ts";
import type { Reading } from "../../transforms/records/readings.ts";
import type { FinderOptions } from "../citations/finder.ts";
import { type CellResolver, cellResolver } from "../labels/cell-resolver.ts";
import { type FileImportResult, importFile, type ReimportOptions } from "../labels/import-file.ts";
import { type CollectionOptions, chooseCollection, writing } from "../runtime/job.ts";

export interface ImportGradesOptions extends CollectionOptions, FinderOptions, ReimportOptions {}

export type ImportGradesResult = FileImportResult;

/** One row's grade, for each document that it names. */
interface GradedDocuments extends Grade {
  documents: number[];
  grader: string | null;
}

const COLUMNS: Readonly<Record<"grade" | "area" | "grader", Column>> = {
  grade: {
    names: ["grade", "grade 0 4", "grades", "importance", "significance", "rating", "score"],
    required: true,
  },
  area: { names: ["area", "practice area", "practice", "team"] },
  grader: { names: ["grader", "graded by", "rater", "coder", "reviewer"] },
};
const IN_COLLECTION = "(SELECT collection FROM documents WHERE key = document) = ?";

/** Adds a table of instruments, each with a `grade` from 0 to 4 and optionally an `area` and a `grader`. */
export function importGrades(path: string, options: ImportGradesOptions = {}): Promise<ImportGradesResult> {
  return writing(options, { command: "grades import", existing: true }, async (store, run) => {
    const collection = chooseCollection(store, options);
    const resolver = cellResolver(store, collection, options);
    const table = await openTable(path, { id: resolver.column, ...COLUMNS });
    const note = sheetsNote(table);
    if (note) options.reporter?.note(note);
    const keysOf = ({ documents, grader }: GradedDocuments, file: string): GradeKey[] =>
      documents.map((document) => ({ document, source: basename(path), grader, file }));
    return importFile(
      store,
      run,
      {
        path,
        source: tableSource(table, rowReader(resolver)),
        scope: { table: "grades", condition: IN_COLLECTION, values: [collection] },
        repeats: (record, file) =>
          keysOf(record, file).flatMap((key) => gradeRows(store, { ...key, source: basename(file) })),
        save(record, file) {
          const { grade, area } = record;
          const changes = keysOf(record, file).map((key) => saveGrade(store, run, { ...key, grade, area }));
          return changes.find((change) => change !== "unchanged") ?? "unchanged";
        },
      },
      options,
    );
  });
}

function rowReader({
  resolve,
}: CellResolver): (row: TableRow<"id" | keyof typeof COLUMNS>) => Promise<Reading<GradedDocuments>> {
  const firstGiven = new Map<string, Grade & { line: number }>();
  return async ({ line, cells }) => {
    if (cells.grade === "") return { status: "skipped", reason: "it has no grade" };
    const grade = parseGrade(cells.grade);
    if (grade === undefined)
      return { status: "failed", reason: `"${cells.grade}" is not a grade from 0 to ${TOP_GRADE}` };
    const named = await resolve(cells.id);
    if (named.status !== "read") return named;
    const area = areaName(cells.area) || null;
    for (const { id } of named.record) {
      const key = `${id}\n${cells.grader}`;
      const first = firstGiven.get(key);
      if (!first) firstGiven.set(key, { grade, area, line });
      else if (first.grade !== grade || first.area !== area) {
        const reason = `line ${first.line} gives ${id} another grade or area. To keep both, add a column "grader"`;
        return { status: "failed", reason };
      }
    }
    const documents = named.record.map(({ key }) => key);
    return { status: "read", record: { documents, grade, area, grader: cells.grader || null } };
  };
}
