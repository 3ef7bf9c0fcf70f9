/** The columns of exports and builds. Their descriptions are the codebook. */

/** As in a Frictionless Table Schema. An `object` is JSON text in the flat formats. */
export interface Field {
  name: string;
  type: "string" | "integer" | "number" | "boolean" | "date" | "object";
  description: string;
}

/** Which columns a document's row has. */
export type RowLayout = "instrument" | "corpus";

const field = (name: string, type: Field["type"], description: string): Field => ({
  name,
  type,
  description,
});

const POSITIVE = field(
  "positive",
  "boolean",
  "True if the evidence makes it a positive. False means unlabelled, not negative.",
);

export const DOCUMENT_FIELDS: Readonly<Record<RowLayout, readonly Field[]>> = {
  instrument: [
    field("id", "string", "For an instrument, type/year/number."),
    field("year", "integer", "The year in the id."),
    field("date", "date", "The day of making, or failing that of publication."),
    field("title", "string", "The title as made."),
    POSITIVE,
    field("withdrawn", "boolean", "True if the publisher withdrew it."),
    field("laid", "date", "The day that it was laid before a parliament."),
    field("inForce", "date", "The first day that any of it came into force."),
    field("subjects", "string", "Its printed subject headings, separated by semicolons."),
    field("departments", "string", "The departments that signed it, separated by semicolons."),
    field("enablingActs", "string", "The Acts that it was made under, separated by semicolons."),
    field("words", "integer", "Words in its body and schedules."),
    field("view", "string", "The deepest view held of it: listing, full, or empty for a title alone."),
    field("text", "string", "The explanatory note in the full view, and its opening in the listing view."),
    field(
      "features",
      "object",
      "Its categorical features. A string is one-hot, a list multi-label, a boolean binary; an unknown one is absent.",
    ),
  ],
  corpus: [
    field("id", "string", "Its id in the corpus."),
    field("year", "integer", "Its year, as given or from its date."),
    field("date", "date", "Its date."),
    field("title", "string", "Its title."),
    POSITIVE,
    field("link", "string", "The web address at which it can be read."),
    field("text", "string", "Its text."),
    field("features", "object", "The corpus's own features, by name. An unknown one is absent."),
  ],
};

/** Only where the collection has grades. */
export const GRADE_FIELDS: readonly Field[] = [
  field("grade", "number", "The mean of its grades, from 0 to 4. A mark for everyone overrules them."),
  field("area", "string", "The area that its grades name most often."),
];

export const SCORE_FIELDS: readonly Field[] = [
  field("score", "number", "Empty where the model cannot score it."),
  field("significant", "boolean", "True if the score reaches the cut-off."),
  field("probability", "number", "The chance of being a positive, where the model is a ranker."),
  field("probabilityLow", "number", "The lower end of its 95% interval."),
  field("probabilityHigh", "number", "The upper end."),
];

export const SPLIT_FIELD: Field = field(
  "split",
  "string",
  "train or test; empty if it is outside both periods or left out of them.",
);

export const EVIDENCE_FIELDS: readonly Field[] = [
  field("id", "string", "The document that it is about."),
  field("rater", "string", "A firm ID or other rater. Evidence without one counts outright."),
  field("source", "string", "The name of the table that gave it, or the web."),
  field(
    "date",
    "date",
    "Its own date. Under a time limit, undated evidence has the day that it was first seen.",
  ),
  field("url", "string", "The citing page."),
  field("context", "string", "The words around the citation."),
  field("signal", "string", "The feature that it amounts to, which is then left out."),
];

export const GRADE_EVIDENCE_FIELDS: readonly Field[] = [
  field("id", "string", "The document that it is about."),
  field("source", "string", "The name of the table that gave it, or sigleg/mark for a reader's mark."),
  field("grader", "string", "Who gave it, where the table says. For a mark, its profile."),
  field("grade", "number", "From 0 to 4."),
  field("area", "string", "The area that it names."),
];

export const VOCABULARY_FIELDS: readonly Field[] = [
  field("block", "string", "text, title, opening, kind or categories."),
  field("feature", "string", "The term or category. A word in the kind block has its kind after it."),
];

export const TOPIC_FIELDS: readonly Field[] = [
  field("act", "string", "An Act's id, or its title in lower case."),
  field("topic", "string", "Its major topic."),
];
