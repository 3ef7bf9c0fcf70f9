import type { KnownFacts } from "./facts.ts";

/** The collection that holds statutory instruments. Every other collection is a user's corpus. */
export const LEGISLATION = "legislation";

/** What kind of thing a record was read from. */
export type Form =
  | "memorandum"
  | "log"
  | "translation"
  | "listing"
  | "pdf-only"
  | "metadata"
  | "contents"
  | "fragment"
  | "whole";

/** What one source says of one instrument. */
export interface InstrumentRecord {
  id: string;
  form: Form;
  revised: boolean;
  /** When the publisher last changed the source, as a UTC instant. */
  modified?: string;
  facts: KnownFacts;
  /** The version of the parser that read it. */
  parser?: number;
  supersedes?: string[];
  supersededBy?: string[];
}

/** A string is one-hot, a list is multi-label, a boolean is binary and a number is a quantity. */
export type Features = Record<string, string | string[] | boolean | number>;

/** One row of a user's corpus. */
export interface CorpusRecord {
  id: string;
  form: "corpus";
  year?: number;
  date?: string;
  title?: string;
  text?: string;
  /** The address at which a person can read it. */
  link?: string;
  features: Features;
  positive: boolean;
}

export type SourceRecord = InstrumentRecord | CorpusRecord;

/** What a model may look at: what a listing gives, or the whole instrument as made. */
export type View = "listing" | "full";

/** An instrument or a row of a corpus, merged from its records. */
export interface Document {
  id: string;
  /** As in `uksi`; null in a corpus. */
  type: string | null;
  year: number | null;
  /** The day it was made, or failing that published. */
  date: string | null;
  /** The deepest view that it has; null when little more than the title is known. */
  view: View | null;
  form: Form | "corpus";
  /** A corpus keeps its text in `summary`. */
  facts: KnownFacts;
  /** Given only in a corpus. An instrument's features are computed from its facts. */
  features?: Features;
  /** Given only in a corpus. An instrument's link follows from its id: see `linkOf`. */
  link?: string;
}

/** Where a corpus came from, in its owner's words. */
export interface CorpusCredit {
  source?: string;
  licence?: string;
}

/** Lemmas joined by single spaces: one string is far cheaper to store and pass between threads. */
export interface Lemmas {
  title: string;
  summary: string;
  note: string;
}

export interface LemmatisedDocument extends Document {
  lemmas: Lemmas;
}

/** One piece of evidence that a document is a positive. */
export interface Evidence {
  id: string;
  /** Null counts outright; otherwise enough distinct raters must agree. */
  rater: string | null;
  source: string;
  date: string | null;
  /** The feature that this evidence amounts to, which must then be kept from the learner. */
  signal: string | null;
  /** For the web: the page, and the words around the citation. */
  url?: string | null;
  context?: string | null;
}

export function hasView(document: Pick<Document, "view">, view: View): boolean {
  return document.view === "full" || document.view === view;
}
