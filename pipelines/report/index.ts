export { type ReportOptions, type ReportResult, report } from "./report.ts";
