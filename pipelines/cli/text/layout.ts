import { tidy } from "../../../transforms/text/text.ts";

const NUMERIC = /^[-+–]?[\d,.]*%?$/;

/** Aligned columns, numbers to the right. */
export function columns(rows: readonly (readonly string[])[], indent = "  "): string {
  const cells = rows.map((row) => row.map(tidy));
  const layout = (cells[0] ?? []).map((_, column) => ({
    width: cells.reduce((widest, row) => Math.max(widest, row[column].length), 0),
    isNumeric: cells.slice(cells.length > 1 ? 1 : 0).every((row) => NUMERIC.test(row[column])),
  }));
  const pad = (cell: string, column: number): string =>
    cell[layout[column].isNumeric ? "padStart" : "padEnd"](layout[column].width);
  return cells.map((row) => (indent + row.map(pad).join("  ")).trimEnd()).join("\n");
}

/** Those that are not empty, with a blank line between. */
export function paragraphs(...blocks: (string | undefined | false | null)[]): string {
  return blocks.filter(Boolean).join("\n\n");
}

/** A heading and its table, or nothing when there are no rows. */
export function titled(heading: string, rows: readonly (readonly string[])[]): string {
  return rows.length > 0 ? `${heading}\n${columns(rows)}` : "";
}
