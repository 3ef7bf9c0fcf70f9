const GROUPED = /^[+-]?\d{1,3}(?:[,. '’]\d{3})+$/;

/** A number with a decimal point or comma; undefined for anything else. */
export function parseNumber(cell: string): number | undefined {
  const text = cell.normalize("NFKC").replace("−", "-").replace(",", ".").trim();
  return /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/i.test(text) ? Number(text) : undefined;
}

/** A whole number, so any mark before three digits only groups them: 1,300 and 1.300 are the same. */
export function parseCount(cell: string): number | undefined {
  const text = cell.normalize("NFKC").trim();
  const number = GROUPED.test(text)
    ? Number(text.replace(/[^\d-]/g, ""))
    : parseNumber(text.replace(/[,. '’](?=\d{3}[.,])/g, ""));
  return number !== undefined && Number.isInteger(number) && number >= 0 ? number : undefined;
}
