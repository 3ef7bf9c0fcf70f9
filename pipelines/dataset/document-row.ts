/** A document as one row of a table, for exports and builds alike. */
import type { Field } from "../../connectors/tables/write.ts";
import { textOf } from "../../transforms/features/encoder.ts";
import { type FeatureContext, featureReader } from "../../transforms/features/features.ts";
import { hasView, type LemmatisedDocument, type View } from "../../transforms/records/records.ts";
import { splitLemmas } from "../../transforms/text/lemmas.ts";

export const ROWS_PER_BATCH = 4000;

export const DOCUMENT_FIELDS: readonly Field[] = [
  { name: "id", type: "string", description: "For an instrument, type/year/number." },
  { name: "year", type: "integer", description: "The year in the id." },
  { name: "date", type: "date", description: "The day of making, or failing that of publication." },
  { name: "title", type: "string", description: "The title as made." },
  {
    name: "positive",
    type: "boolean",
    description: "True if the evidence makes it a positive. False means unlabelled, not negative.",
  },
  { name: "withdrawn", type: "boolean", description: "True if the publisher withdrew it." },
  { name: "laid", type: "date", description: "The day that it was laid before a parliament." },
  { name: "inForce", type: "date", description: "The first day that any of it came into force." },
  { name: "subjects", type: "string", description: "Its printed subject headings, separated by semicolons." },
  {
    name: "departments",
    type: "string",
    description: "The departments that signed it, separated by semicolons.",
  },
  {
    name: "enablingActs",
    type: "string",
    description: "The Acts that it was made under, separated by semicolons.",
  },
  { name: "words", type: "integer", description: "Words in its body and schedules." },
  {
    name: "view",
    type: "string",
    description: "The deepest view held of it: listing, full, or empty for a title alone.",
  },
  {
    name: "text",
    type: "string",
    description: "The explanatory note in the full view, and its opening in the listing view.",
  },
  {
    name: "features",
    type: "object",
    description:
      "Its categorical features. A string is one-hot, a list multi-label, a boolean binary; an unknown one is absent.",
  },
];

export interface RowSettings {
  view: View;
  context: FeatureContext;
  /** Features to leave out, such as the signal that the labels come from. */
  without: readonly string[];
  isPositive(document: LemmatisedDocument): boolean;
  withdrawals: ReadonlyMap<string, string>;
}

/** As JSON Lines a row is in the corpus form, so it can be ingested or handed to another learner. */
export function rowMaker({
  view,
  context,
  without,
  isPositive,
  withdrawals,
}: RowSettings): (document: LemmatisedDocument) => Record<string, unknown> {
  const featuresOf = featureReader(context);
  return (document) => {
    const { id, year, date, facts } = document;
    const isKnown = hasView(document, view);
    return {
      id,
      year,
      date,
      title: facts.title ?? null,
      positive: isPositive(document),
      withdrawn: withdrawals.has(id),
      laid: facts.laid ?? null,
      inForce: facts.inForce ?? null,
      subjects: facts.subjects?.join("; ") ?? null,
      departments: facts.departments?.join("; ") ?? null,
      enablingActs: facts.enablingActs?.map(({ title }) => title).join("; ") ?? null,
      words: facts.words ?? null,
      view: document.view,
      text: isKnown ? (facts[view === "full" ? "note" : "summary"] ?? null) : null,
      features: Object.fromEntries(
        Object.entries(featuresOf(document, view)).filter(([name]) => !without.includes(name)),
      ),
      lemmas: isKnown ? splitLemmas(textOf(document, view)) : [],
    };
  };
}
