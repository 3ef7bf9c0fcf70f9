/** Finds the column that says which rows of a sheet are positives. */
import { countsRaters, isRaterHeading } from "../firms/rater-cells.ts";
import { UsageError } from "../values/errors.ts";
import { parseNumber } from "../values/numbers.ts";
import { headingKey, parseYesNo } from "./cells.ts";
import { isPlainReference } from "./instrument-cells.ts";
import { areProcedures, headsFact, isDoubtful, parseVerdict, senseOfHeading } from "./verdicts.ts";

/** A column that is not otherwise used, with its distinct values, or the first `VALUES_KEPT` of them. */
export interface ColumnValues {
  heading: string;
  place: number;
  values: ReadonlySet<string>;
}

export const VALUES_KEPT = 20;
/** A few words, and so no address, reference or remark. */
const GRADE_IN_WORDS = /^[^/]{1,30}$/;

/** The one column that plainly says which rows are positives. Where one only may, the user must choose. */
export function labelColumn(
  columns: readonly ColumnValues[],
  chosen: ReadonlySet<number>,
): ColumnValues | undefined {
  const hasPositive = columns.some(({ heading }) => headingKey(heading) === "positive");
  // Beside `positive`, as in sigleg's own output, `significant` is a model's verdict.
  const headed = columns
    .filter(({ heading }) => senseOfHeading(heading) === "for")
    .filter(({ heading }) => !(hasPositive && headingKey(heading) === "significant"));
  const candidates = headed.length > 0 ? headed : columns.filter(mayBeLabel);
  if (candidates.length === 0 || candidates.some(({ place }) => chosen.has(place))) return undefined;
  const [first] = candidates;
  if (headed.length === 1 && isPlain(first)) return first;

  const described = candidates.map(({ heading, values }) => {
    const some = [...values].slice(0, 5).map((cell) => cell || "empty");
    return `"${heading}" (${some.join(", ")})`;
  });
  throw new UsageError(
    `the column ${described.join(" or ")} may say which rows are positives. Choose them, as with --where "${first.heading}=${likelyYes(first)}", or give --all-rows.`,
  );
}

/** Whether a cell of a column that `labelColumn` found says yes. */
export function saysYes(cell: string): boolean {
  return parseVerdict(cell) ?? isMark(cell);
}

/** A column such as "Exclude", in which anything but a no leaves the row out. One that says "keep", or is a list of other instruments, is not. */
export function isVeto({ heading, values }: ColumnValues): boolean {
  const saysKeep = (cell: string): boolean => parseYesNo(cell) === undefined && parseVerdict(cell) === true;
  return (
    senseOfHeading(heading) === "against" &&
    ![...values].some((cell) => saysKeep(cell) || isPlainReference(cell))
  );
}

function isMark(cell: string): boolean {
  return cell === "x" || cell === "X";
}

function writtenIn({ values }: ColumnValues): string[] {
  return [...values].filter(Boolean);
}

/** An x among blanks marks its row. Beside a tick or a yes it would be a cross. */
function isMarked(column: ColumnValues): boolean {
  return column.values.has("") && column.values.size > 1 && writtenIn(column).every(isMark);
}

function isPlain(column: ColumnValues): boolean {
  const written = writtenIn(column);
  // A grade of 1 is no yes.
  if (/^(?:grade|rating)$/.test(headingKey(column.heading)) && written.some(parseNumber)) return false;
  if (written.length === 0 || column.values.size >= VALUES_KEPT) return false;
  return isMarked(column) || written.every((cell) => parseVerdict(cell) !== undefined);
}

/** A column whose heading suggests a judgement or a count of raters, or in which some rows say no or only some say yes. */
function mayBeLabel(column: ColumnValues): boolean {
  const { heading, values } = column;
  const written = writtenIn(column);
  const sense = senseOfHeading(heading);
  if (written.length === 0 || isVeto(column) || headsFact(heading)) return false;
  const numbers = written.map(parseNumber);
  const isNumeric = !numbers.includes(undefined);
  const isFew = values.size < VALUES_KEPT;
  const isScale = isNumeric || (isFew && written.every((cell) => GRADE_IN_WORDS.test(cell)));
  if (sense === "unclear" && values.size > 1 && isScale) return true;
  if (isNumeric && (isRaterHeading(heading) || (countsRaters(heading) && numbers.includes(0)))) return true;
  if (!isFew || areProcedures(written)) return false;
  const verdicts = written.map(parseVerdict);
  if (!verdicts.includes(undefined)) return verdicts.includes(false) || values.has("");
  if (isNumeric) return numbers.every((number) => number === 0 || Math.abs(number ?? 0) === 1);
  // Among other values, a zero is only a number.
  const saysNo = (cell: string, index: number): boolean =>
    (verdicts[index] === false && numbers[index] === undefined) || isDoubtful(cell);
  const saysYesInWords = (cell: string): boolean => /^\p{L}{2}/u.test(cell) && parseVerdict(cell) === true;
  const isSymbol = (cell: string): boolean => isMark(cell) || /^[^\p{L}\p{N}]{1,3}$/u.test(cell);
  return (
    written.some(saysNo) || (values.size > 1 && (written.every(isSymbol) || written.some(saysYesInWords)))
  );
}

function likelyYes(column: ColumnValues): string {
  const written = writtenIn(column);
  const numbers = written.map(parseNumber).filter((number) => number !== undefined);
  if (numbers.length > 0 && numbers.length === written.length) return String(Math.max(...numbers));
  const isHopeful = (cell: string): boolean => parseVerdict(cell) === undefined && !isDoubtful(cell);
  return written.find(parseVerdict) ?? written.find(isHopeful) ?? "yes";
}
