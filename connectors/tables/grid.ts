import type { GridRow } from "../../transforms/tables/layout.ts";

/** One sheet of a workbook, or the whole of a CSV file. Blank rows are left out. */
export interface Grid {
  /** A sheet's name. */
  name?: string;
  /** Where a row with more cells than the header shows a separator that should have been quoted. */
  isDelimited?: boolean;
  /** Its rows are worth keeping once they are parsed. */
  isSmall?: boolean;
  firstRows: GridRow[];
  /** Every row from the top, a batch at a time. Each call starts again. */
  rows(): Iterable<GridRow[]> | AsyncIterable<GridRow[]>;
}

/** How many rows are looked at to find the separator, the header and the columns. */
export const ROWS_SAMPLED = 200;
const ROWS_IN_BATCH = 5000;

export function isFilled({ cells }: GridRow): boolean {
  return cells.some((cell) => /[^\s,;]/.test(cell));
}

export function gridOf(allRows: readonly GridRow[], name?: string): Grid {
  const rows = allRows.filter(isFilled);
  return {
    name,
    firstRows: rows.slice(0, ROWS_SAMPLED),
    *rows(): Generator<GridRow[]> {
      for (let at = 0; at < rows.length; at += ROWS_IN_BATCH) yield rows.slice(at, at + ROWS_IN_BATCH);
    },
  };
}
