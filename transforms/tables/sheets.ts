/** Tells a workbook's sheets of data from its cover, notes and key. */
import { messageOf, SiglegError } from "../values/errors.ts";
import { type Column, type GridRow, type Layout, layoutOf } from "./layout.ts";

export interface SheetLeftOut {
  name: string;
  reason: string;
}

interface Sampled {
  name?: string;
  firstRows: readonly GridRow[];
}

export interface ChosenSheets<Sheet, Name extends string> {
  chosen: { sheet: Sheet; layout: Layout<Name> }[];
  leftOut: SheetLeftOut[];
}

const NOT_DATA =
  /^[\W\d_]*(?:(?:read ?me|about|notes?|instructions?|how to|examples?|template|method(?:s|ology)?|change ?log|pivot)\b.*|cover(?: ?(?:sheet|page|note))?|intro(?:duction)?|guidance|help|key|legend|contents|summary|look-?ups?|metadata|code ?book|(?:data )?dictionary)$/i;

/** Throws, with the likeliest sheet's problem, where none has the columns. */
export function chooseSheets<Sheet extends Sampled, Name extends string>(
  sheets: readonly Sheet[],
  columns: Record<Name, Column>,
): ChosenSheets<Sheet, Name> {
  let chosen: ChosenSheets<Sheet, Name>["chosen"] = [];
  const leftOut: SheetLeftOut[] = [];
  for (const sheet of sheets) {
    try {
      chosen.push({ sheet, layout: layoutOf(sheet.firstRows, columns) });
    } catch (error) {
      if (!(error instanceof SiglegError)) throw error;
      leftOut.push({ name: sheet.name ?? "", reason: messageOf(error) });
    }
  }
  if (chosen.length === 0) {
    const [largest] = sheets.toSorted((a, b) => b.firstRows.length - a.firstRows.length);
    throw new SiglegError("BAD_INPUT", leftOut[sheets.indexOf(largest)]?.reason ?? "it is empty");
  }
  // A sheet is left out only in favour of a better one.
  const prefer = (isBetter: (one: (typeof chosen)[number]) => boolean, reason: string): void => {
    if (!chosen.some(isBetter)) return;
    for (const one of chosen) if (!isBetter(one)) leftOut.push({ name: one.sheet.name ?? "", reason });
    chosen = chosen.filter(isBetter);
  };
  prefer(({ layout }) => layout.rowsSeen > 0, "it has no rows");
  prefer(({ layout }) => layout.rowsWithValues > 0, "its rows are of another kind");
  prefer(({ sheet }) => !NOT_DATA.test(sheet.name?.trim() ?? ""), "by its name it holds no data");
  prefer(
    ({ layout: { isHeaderKnown, rowsWithValues, rowsSeen } }) =>
      isHeaderKnown || (rowsWithValues > 1 && 2 * rowsWithValues > rowsSeen),
    "it has no header row",
  );
  return { chosen, leftOut: leftOut.map(({ name, reason }) => ({ name, reason: reason.split(". ")[0] })) };
}
