export type { Verdict } from "../../transforms/grades/grades.ts";
export { type ImportGradesOptions, type ImportGradesResult, importGrades } from "./import-grades.ts";
export { listMarks, type Mark, type MarkOptions, type MarkResult, mark } from "./marks.ts";
