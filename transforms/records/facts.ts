export interface Act {
  /** As in `ukpga/1972/68`; null where the instrument gives no chapter number. */
  id: string | null;
  title: string;
}

/** An Act or instrument that another changes or brings into force. */
export interface Affected {
  /** Revoking only a part counts as amending. */
  relation: "amends" | "revokes" | "commences";
  title: string;
  /** As in `uksi/2017/692`; null where no number is given. */
  id: string | null;
}

/** One stage of coming into force: a day, or else a condition in the instrument's own words. */
export interface Stage {
  date: string | null;
  condition?: string;
  /** What comes into force then, where that is only a part and is plainly named. */
  provisions?: string;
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
  /** The first day on which any of it is in force. */
  inForce: string;
  /** Every stage, the days in order and then the conditions. */
  commencement: Stage[];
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
  /** By its operative text. */
  affects: Affected[];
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
  "commencement",
  "published",
  "summary",
  "subjects",
  "keywords",
  "departments",
  "extent",
  "enablingActs",
  "affects",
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
