import { nameKey } from "../text/text.ts";
import { parseNumber } from "../values/numbers.ts";

export interface Label {
  name: string;
  /** Another way to write it. */
  code?: string;
  /** For the keyword baseline. */
  keywords: string[];
}

/** In a `binary` dimension the first label is the positive, and any others are negatives. */
export interface Dimension {
  name: string;
  kind: "binary" | "single" | "multi";
  labels: Label[];
}

export interface LabelledProvision {
  jurisdiction: string;
  document: string;
  citation: string;
  text: string;
  /** By dimension, the names of its labels. A dimension that is absent was not coded. */
  labels: Record<string, string[]>;
}

const YES_OR_NO: readonly Label[] = [
  { name: "yes", code: "1", keywords: [] },
  { name: "no", code: "0", keywords: [] },
];

const SYNONYMS: Readonly<Record<string, string>> = {
  true: "yes",
  y: "yes",
  relevant: "yes",
  false: "no",
  n: "no",
  irrelevant: "no",
};

/** The first of two steps: the other dimensions apply only where this one is positive. */
export function isRelevance({ name, kind }: Dimension): boolean {
  return kind === "binary" && /^relevan(?:ce|t)$/i.test(name);
}

/** The labels that a coder has to find. */
export function soughtLabels({ kind, labels }: Dimension): Label[] {
  return kind === "binary" ? labels.slice(0, 1) : labels;
}

/** A label may be written by its name, its code, or both, as in "Must do (2)". */
export function findLabel(labels: readonly Label[], written: string): Label | undefined {
  const keyOf = (text: string): string => String(parseNumber(text) ?? nameKey(text));
  const key = keyOf(written);
  const spelt = (wanted: string | undefined): Label | undefined =>
    labels.find(({ name, code }) =>
      [name, ...(code ? [code, `${name} ${code}`] : [])].some((each) => keyOf(each) === wanted),
    );
  return spelt(key) ?? spelt(SYNONYMS[key]);
}

export function labelsWritten(cell: string): string[] {
  return cell
    .split(/[;|]/)
    .map((label) => label.trim())
    .filter(Boolean);
}

/** For a table that comes without a codebook. */
export function inferDimension(name: string, cells: readonly string[]): Dimension {
  const written = cells.map(labelsWritten);
  if (written.flat().every((label) => findLabel(YES_OR_NO, label)))
    return { name, kind: "binary", labels: [...YES_OR_NO] };
  const labels: Label[] = [];
  for (const label of [...new Set(written.flat())].sort())
    if (!findLabel(labels, label)) labels.push({ name: label, keywords: [] });
  return { name, kind: written.some(({ length }) => length > 1) ? "multi" : "single", labels };
}
