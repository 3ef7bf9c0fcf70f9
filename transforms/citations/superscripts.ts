/** Footnote marks are written in superscript digits, so that one cannot run into a number before it. */

export const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

export function raised(mark: string): string {
  return mark.replace(/\d/g, (digit) => SUPERSCRIPTS[Number(digit)]);
}
