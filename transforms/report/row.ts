import type { Line, Span } from "../digest/layout.ts";

/** One entry of the report, worded and ready to show. What is empty is left out, to keep the page small. */
export interface ReportRow {
  id: string;
  title: string;
  link?: string;
  /** Its citation, date, area and department. */
  byline: string;
  /** What it does. */
  summary?: string;
  /** When it comes into force, what it amends, and the like. */
  lines?: Line[];
  year?: number;
  /** To two places. */
  score: string;
  significant?: true;
  /** A temporary road or flying order. They fold into one line. */
  temporary?: true;
  areas?: string[];
  subjects?: string[];
  /** The firms that cite it, each with its page and the words around the citation. */
  firms?: (Span & { quote?: string })[];
}

/** What the reader has asked for. An empty string is "all". */
export type Filters = Record<"words" | Menu, string>;
export type Menu = "year" | "area" | "subject" | "only";

/** The words that differ between legislation and a corpus. */
export interface Wording {
  /** "Worth reading" or "Significant". */
  significant: string;
  /** Each practice area's heading, by its name. */
  areas: Record<string, string>;
}
