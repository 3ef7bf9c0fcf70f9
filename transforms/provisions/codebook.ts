import { cleanCell } from "../tables/cells.ts";
import { nameKey } from "../text/text.ts";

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

const SYNONYMS: ReadonlyMap<string, string> = new Map([
  ...["true", "y", "relevant"].map((word) => [word, "yes"] as const),
  ...["false", "n", "irrelevant"].map((word) => [word, "no"] as const),
]);

/** The first of two steps: the other dimensions apply only where this one is positive. */
export function isRelevance({ name, kind }: Dimension): boolean {
  return kind === "binary" && /^relevan(?:ce|t)$/i.test(name);
}

/** The labels that a coder has to find. */
export function soughtLabels({ kind, labels }: Dimension): Label[] {
  return kind === "binary" ? labels.slice(0, 1) : labels;
}

/** A label may be written by its name, its code, or both, as in "Must do (2)". */
function findLabel(labels: readonly Label[], written: string): Label | undefined {
  const key = labelKey(written);
  const withKey = (sought: string | undefined): Label | undefined =>
    labels.find(({ name, code }) =>
      [name, ...(code ? [code, `${name} ${code}`] : [])].some((each) => labelKey(each) === sought),
    );
  return labels.find(({ name }) => name === written) ?? withKey(key) ?? withKey(SYNONYMS.get(key));
}

/** Case, spaces and punctuation tell no labels apart. Signs do, as in "++", "A-" and "<5". */
function labelKey(label: string): string {
  if (/^[+-]?\d+(?:[.,]0+)?$/.test(label)) return String(Number.parseInt(label, 10));
  const signs = label.replaceAll("−", "-").match(/[\p{S}%*#?]|^-+|-+$/gu) ?? [];
  return `${nameKey(label)}${signs.join("")}` || label;
}

export function labelsWritten(cell: string): string[] {
  return cell
    .split(/[;|]/)
    .map((label) => label.trim())
    .filter(Boolean);
}

/** For a table that comes without a codebook. */
export function inferDimension(name: string, cells: Iterable<string>): Dimension {
  const given = [...cells];
  // Among signs such as "+" and "++", a dash is a label too.
  const isScale = given.includes("+");
  const written = given.map((cell) => labelsWritten(isScale && cell === "-" ? cell : cleanCell(cell)));
  if (written.flat().every((label) => findLabel(YES_OR_NO, label)))
    return { name, kind: "binary", labels: [...YES_OR_NO] };
  const labels: Label[] = [];
  for (const label of [...new Set(written.flat())].sort())
    if (!findLabel(labels, label)) labels.push({ name: label, keywords: [] });
  return { name, kind: written.some(({ length }) => length > 1) ? "multi" : "single", labels };
}

/** The names of the labels in a cell, or what is wrong with them. */
export function labelsIn(cell: string, { name, kind, labels }: Dimension): string[] | string {
  // "NA" or a dash says that there is no label, unless the codebook has such a one.
  const written = labelsWritten(labels.some((label) => label.name === cell) ? cell : cleanCell(cell));
  if (kind !== "multi" && written.length > 1) return `"${cell}" is several labels, and ${name} takes one`;
  const found = written.map((label) => findLabel(labels, label)?.name);
  if (found.includes(undefined))
    return `"${written[found.indexOf(undefined)]}" is not in the codebook for ${name}, which has: ${labels.map((label) => label.name).join(", ")}`;
  return [...new Set(found.filter((label) => label !== undefined))].sort();
}
