/** What every analysis returns, so that one printer, one CSV writer and one page serve them all. */
import { nameKey } from "../text/text.ts";

/** Null is a figure that the data cannot support. */
export type Cell = string | number | null;

export interface StudyTable {
  /** Also its file's name. */
  name: string;
  title: string;
  rows: Record<string, Cell>[];
  /** Too long to read: it is in JSON and CSV, but not on screen. */
  isData?: boolean;
}

export interface Point {
  series: string;
  x: string | number;
  y: number;
  low?: number;
  high?: number;
}

export interface Figure {
  name: string;
  title: string;
  /** For each `x`: `bars` has a stack of its series, `rows` the same on its side, `intervals` a row and `radar` a spoke. */
  kind: "lines" | "bars" | "rows" | "intervals" | "radar";
  xLabel?: string;
  yLabel?: string;
  /** Among lines, a place on the x axis at which something begins. */
  marker?: { x: number; label: string };
  points: Point[];
}

export interface Study {
  name: string;
  title: string;
  /** The method in brief, and what was left out and why. */
  notes: string[];
  tables: StudyTable[];
  figures: Figure[];
}

const SMALLEST_PLAIN = 0.001;
const CHANCES: readonly string[] = ["p", "probability"];
/** An effect for one day is small. */
const FINE: readonly string[] = ["estimate", "standardError"];

export function tableOf(
  name: string,
  title: string,
  rows: readonly Record<string, Cell | undefined>[],
): StudyTable {
  const supported = (cell: Cell | undefined): Cell =>
    typeof cell === "number" && !Number.isFinite(cell) ? null : (cell ?? null);
  return {
    name,
    title,
    rows: rows.map((row) =>
      Object.fromEntries(Object.entries(row).map(([key, cell]) => [key, supported(cell)])),
    ),
  };
}

export function studyOf(name: string, title: string, parts: readonly Partial<Study>[]): Study {
  return {
    name,
    title,
    notes: parts.flatMap(({ notes = [] }) => notes),
    tables: parts.flatMap(({ tables = [] }) => tables).filter(({ rows }) => rows.length > 0),
    figures: parts
      .flatMap(({ figures = [] }) => figures)
      .map((figure) => ({ ...figure, points: figure.points.filter(({ y }) => Number.isFinite(y)) }))
      .filter(({ points }) => points.length > 0),
  };
}

/** Whether it found anything, and has more than raw data and notes on what it left out. */
export function hasFindings({ tables }: Study): boolean {
  return tables.some(({ isData }) => !isData);
}

/** A title as part of a file's name. */
export function fileNameOf(title: string): string {
  return nameKey(title).replaceAll(" ", "-");
}

/** The header and the rows, as people read them. */
export function cellsOf({ rows }: StudyTable): string[][] {
  const keys = Object.keys(rows[0]);
  const decimals = keys.map((key) =>
    rows.every((row) => Number.isInteger(row[key] ?? 0)) ? 0 : FINE.includes(key) ? 4 : 3,
  );
  const shown = (cell: Cell, column: number): string => {
    if (typeof cell !== "number") return cell ?? "–";

    const isTinyChance = CHANCES.includes(keys[column]) && cell > 0 && cell < SMALLEST_PLAIN;
    return isTinyChance ? cell.toExponential(1) : cell.toFixed(decimals[column]).replace(/^-(?=[0.]+$)/, "");
  };
  return [keys.map(headingOf), ...rows.map((row) => keys.map((key, column) => shown(row[key], column)))];
}

function headingOf(key: string): string {
  return key
    .replaceAll("_", " ")
    .replace(/(?<=[a-z\d])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)
    .replace(/\b(?:auc|tpr|aic|bic|pca|[tf][pn])\b/g, (letters) => letters.toUpperCase())
    .replace(/^[a-z](?=.)/, (letter) => letter.toUpperCase());
}
