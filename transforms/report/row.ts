/** One entry of the report, worded and ready to show. What is empty is left out, to keep the page small. */
export interface ReportRow {
  id: string;
  /** As in "SI 2026/310". A row of a corpus has only its id. */
  citation?: string;
  title: string;
  link?: string;
  year?: number;
  /** To two places. */
  score: string;
  significant?: true;
  /** A temporary road or flying order. They fold into one line. */
  temporary?: true;
  /** What it does. */
  summary?: string;
  affects?: { relation: string; laws: Linked[] }[];
  /** When it comes into force, its department and the like. */
  details?: string[];
  memorandum?: string;
  areas?: string[];
  subjects?: string[];
  reasons?: string[];
  firms?: (Linked & { quote?: string })[];
}

export interface Linked {
  name: string;
  link?: string;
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
