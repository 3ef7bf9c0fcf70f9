export interface Act {
  /** As in `ukpga/1972/68`; null where the instrument gives no chapter number. */
  id: string | null;
  title: string;
}

export interface ImpactAssessment {
  url: string;
  stage: string | null;
}

/** All that a source can say of an instrument. Dates are `YYYY-MM-DD`. */
export interface Facts {
  title: string;
  made: string;
  laid: string;
  inForce: string;
  published: string;
  /** The opening of the explanatory note, as listings give it. */
  summary: string;
  /** The headings printed above the title. */
  subjects: string[];
  /** Topic terms that the publisher's editors add. */
  keywords: string[];
  departments: string[];
  extent: string;
  enablingActs: Act[];
  note: string;
  /** Words in the body and schedules. */
  words: number;
  laidBeforeParliament: boolean;
  memoranda: string[];
  /** The Impact section of its memorandum; empty where that has none. */
  impact: string;
  impactAssessments: ImpactAssessment[];
  /** False while the instrument is published only as a PDF. */
  hasXml: boolean;
}

export const FACT_FIELDS: readonly (keyof Facts)[] = [
  "title",
  "made",
  "laid",
  "inForce",
  "published",
  "summary",
  "subjects",
  "keywords",
  "departments",
  "extent",
  "enablingActs",
  "note",
  "words",
  "laidBeforeParliament",
  "memoranda",
  "impact",
  "impactAssessments",
  "hasXml",
];

/** A fact that is absent or undefined is unknown; an empty list is known to be empty. */
export type KnownFacts = Partial<Facts>;
