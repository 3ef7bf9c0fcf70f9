/** The visible sheets of an XLSX workbook, as a person sees them. */
import readWorkbook from "read-excel-file/node";
import type { GridRow } from "../../transforms/tables/layout.ts";
import { damaged } from "../files/files.ts";
import { type Grid, gridOf } from "./grid.ts";
import { type Range, type SheetMarkup, sheetMarkupOf } from "./workbook-markup.ts";

export interface Workbook {
  grids: Grid[];
  hiddenSheets: string[];
}

export async function workbookOf(bytes: Buffer): Promise<Workbook> {
  try {
    const markup = await sheetMarkupOf(bytes);
    const visible = markup.filter(({ isHidden }) => !isHidden);
    // Numbers stay as written, so that a long id is not rounded.
    const options = { sheets: visible.map(({ name }) => name), parseNumber: String };
    const sheets = await readWorkbook(bytes, options);
    return {
      grids: sheets.map(({ sheet, data }, index) => gridOf(rowsOf(data, visible[index]), sheet)),
      hiddenSheets: markup.filter(({ isHidden }) => isHidden).map(({ name }) => name),
    };
  } catch (cause) {
    throw damaged("an XLSX workbook", cause);
  }
}

function rowsOf(data: unknown[][], { merged, links, uncomputed }: SheetMarkup): GridRow[] {
  for (const { range, text } of uncomputed) {
    while (data.length <= range.top) data.push([]);
    data[range.top][range.left] = text;
  }
  const rows = data.map((cells, index): GridRow => {
    // In place, as a second copy of a large sheet would not fit in memory.
    for (let place = 0; place < cells.length; place++) cells[place] = textOf(cells[place]);
    return { line: index + 1, cells: cells as string[] };
  });
  const fill = ({ top, bottom, left, right }: Range, text?: string, address?: string): void => {
    for (const row of rows.slice(top, bottom + 1)) {
      for (let place = left; place <= right && place < row.cells.length; place++) {
        if (text) row.cells[place] = text;
        if (!address) continue;
        row.links ??= [];
        row.links[place] = address;
      }
    }
  };
  for (const { range, address } of links) fill(range, undefined, address);
  // A merged cell holds for all its rows. Across columns it would only repeat a title or a heading.
  for (const range of merged) {
    const first = rows[range.top];
    fill({ ...range, right: range.left }, first?.cells[range.left], first?.links?.[range.left]);
  }
  return rows;
}

function textOf(cell: unknown): string {
  return cell instanceof Date ? cell.toISOString().slice(0, 10) : String(cell ?? "");
}
