/** Which columns of a table hold the fields of a corpus. */
import { headingKey } from "../tables/cells.ts";
import type { Column } from "../tables/layout.ts";
import { UsageError } from "../values/errors.ts";

/** Each is a heading. A field that is not named is looked for under its usual headings. */
export interface CorpusColumns {
  id?: string;
  /** Several are joined, in order. */
  text?: readonly string[];
  title?: string;
  /** Days, or only years. */
  date?: string;
  /** The label: 0 or 1, yes or no. */
  positive?: string;
  link?: string;
  /** Each becomes a number, a yes or no, a category or a list, by its values. */
  feature?: readonly string[];
  /** Features whose numbers are codes and not quantities. */
  category?: readonly string[];
}

const USUAL_HEADINGS: Readonly<Record<string, readonly string[]>> = {
  id: ["id", "document id", "doc id", "identifier", "document number", "bill id", "bill number", "number"],
  title: ["title", "short title", "name", "heading"],
  text: ["text", "full text", "body", "content", "abstract", "summary", "description"],
  date: ["date", "publication date", "date published", "published", "date enacted", "enacted", "made"],
  year: ["year"],
  positive: ["positive", "label", "significant"],
  link: ["link", "url", "html url"],
  // As `export` writes them: one JSON object.
  features: ["features"],
};

export const textColumn = (place: number): string => `text ${place}`;
export const featureColumn = (heading: string): string => `feature ${heading}`;

export function featureHeadings({ feature = [], category = [] }: CorpusColumns): string[] {
  return [...new Set([...feature, ...category])];
}

/** The columns for the reader of tables to look for. */
export function columnsToFind(given: CorpusColumns): Record<string, Column> {
  const { id, title, date, positive, link, text = [] } = given;
  const learnedFrom = [...text, ...featureHeadings(given)].map(headingKey);
  if (positive !== undefined && learnedFrom.includes(headingKey(positive)))
    throw new UsageError(`"${positive}" is the label, so it cannot be text or a feature too.`);

  const columns: Record<string, Column> = {};
  // A column that is learned from must not be taken for the label, nor be read twice.
  for (const [field, names] of Object.entries(USUAL_HEADINGS)) {
    const isFree = (name: string): boolean =>
      !["positive", "features"].includes(field) || !learnedFrom.includes(headingKey(name));
    columns[field] = { names: names.filter(isFree), required: field === "id" };
  }
  if (text.length > 0) delete columns.text;
  if (date !== undefined) delete columns.year;
  const named = [
    ...Object.entries({ id, title, date, positive, link }),
    ...text.map((heading, place) => [textColumn(place), heading]),
    ...featureHeadings(given).map((heading) => [featureColumn(heading), heading]),
  ];
  for (const [field, heading] of named)
    if (field !== undefined && heading !== undefined) columns[field] = { names: [heading], required: true };
  return columns;
}
