/** A model by name, ready to score. Its body is read only when a score is not already stored. */
import { readFileSync } from "node:fs";
import { packageFile } from "../../connectors/files/files.ts";
import { documentById, type StoredDocument } from "../../connectors/store/documents/documents.ts";
import { type ModelRow, modelBody, modelRows, storedScore } from "../../connectors/store/models.ts";
import type { Store } from "../../connectors/store/store.ts";
import {
  type Document,
  hasView,
  LEGISLATION,
  type LemmatisedDocument,
} from "../../transforms/records/records.ts";
import { SiglegError } from "../../transforms/values/errors.ts";
import { type Parts, userPartsOf } from "../runtime/parts.ts";
import { loadModel, missingParts, ownFeaturesOf } from "./load-model.ts";
import type { Model } from "./model.ts";
import type { ModelCard } from "./model-card.ts";

export interface Scorer {
  card: ModelCard;
  /** The user's cut, if the card's cut-off has been moved to it. */
  cut?: string;
  /** Why it cannot be used, if it needs parts of the user's that are not loaded. Using it then throws. */
  unusable?: string;
  model(): Model;
  /** The model as it is stored. */
  body(): string;
  /** For documents that it can score. Each is scored once, so they must not change meanwhile. */
  scores(documents: readonly StoredDocument[]): number[];
  /** Each document's practice areas, the likeliest first. None if the model knows none. */
  areas(documents: readonly LemmatisedDocument[]): string[][];
}

/** Where a scorer finds its model. */
interface Origin {
  card: ModelCard;
  body(): string;
  storedScore?(document: number): number | undefined;
  /** Where the model is kept once it has been loaded. */
  cache?: { model?: Model };
}

export const STARTER = "starter";
/** A job may want the starter for scores, areas and marks alike. */
const STARTER_CACHE: Origin["cache"] = {};

/** The model that ships with the package, so that a new store ranks at once. */
export function starterScorer(): Scorer {
  const read = (file: string): string => readFileSync(packageFile("data", "starter", file)).toString();
  return scorerOf({
    card: JSON.parse(read("card.json")),
    body: () => read("model.json"),
    cache: STARTER_CACHE,
  });
}

/** Newest first, and last the starter if the collection is legislation. */
export function scorersFor(store: Store, collection: string): Scorer[] {
  const stored = modelRows(store)
    .filter((row) => row.collection === collection)
    .map((row) => storedScorer(store, row));
  return collection === LEGISLATION ? [...stored, starterScorer()] : stored;
}

/** The model of that name, or the newest. */
export function chooseScorer(store: Store, collection: string, name?: string): Scorer {
  const scorers = scorersFor(store, collection);
  const chosen = name === undefined ? scorers[0] : scorers.find(({ card }) => card.name === name);
  if (chosen?.unusable) throw new SiglegError("NOT_FOUND", chosen.unusable);
  if (chosen) return chosen;
  throw new SiglegError(
    "NOT_FOUND",
    scorers.length === 0
      ? `There is no model for ${collection} yet. Make one with "sigleg train".`
      : `There is no model "${name}". There are: ${scorers.map(({ card }) => card.name).join(", ")}.`,
  );
}

/** The model of that name, whatever collection it learned from. */
export function scorerNamed(store: Store, name: string): Scorer {
  const collection = modelRows(store).find((row) => row.name === name)?.collection;
  return chooseScorer(store, collection ?? LEGISLATION, name);
}

/** Whose practice areas to give: the preferred model's, else the starter's for legislation, else the newest that has any. */
export function areasScorer(store: Store, collection: string, preferred?: Scorer): Scorer | undefined {
  const hasAreas = ({ card, unusable }: Scorer): boolean => card.areas !== undefined && !unusable;
  if (preferred && hasAreas(preferred)) return preferred;
  return (collection === LEGISLATION ? [starterScorer()] : scorersFor(store, collection)).find(hasAreas);
}

/** A model that knows no practice areas borrows them from one that does. */
export function withAreas(store: Store, collection: string, scorer: Scorer): Scorer {
  return { ...scorer, areas: (areasScorer(store, collection, scorer) ?? scorer).areas };
}

/** Undefined when the model can score it. */
export function whyUnscored(document: Document, { view, scoresTitles }: ModelCard): string | undefined {
  if (hasView(document, view) || (scoresTitles && document.facts.title)) return undefined;
  if (document.facts.hasXml === false) return "published only as a PDF";
  return view === "full"
    ? "the model needs the full text as made, which is not in the store"
    : "no summary or text is in the store";
}

function storedScorer(store: Store, row: ModelRow): Scorer {
  const card: ModelCard = JSON.parse(row.card);
  const scorer = scorerOf(
    {
      card,
      body: () => modelBody(store, row.key),
      storedScore: (document) => storedScore(store, document, row.key),
    },
    userPartsOf(store),
  );
  if (ownFeaturesOf(card).length === 0) return scorer;
  // Documents are often read without their prose, which the user's features may need.
  const whole = (document: StoredDocument): StoredDocument =>
    documentById(store, card.collection, document.id) ?? document;
  return { ...scorer, scores: (documents) => scorer.scores(documents.map(whole)) };
}

function scorerOf({ card, body, storedScore, cache = {} }: Origin, parts: Parts = {}): Scorer {
  const unusable = missingParts(card, parts);
  const model = (): Model => {
    if (unusable) throw new SiglegError("NOT_FOUND", unusable);
    cache.model ??= loadModel(card, body(), parts);
    return cache.model;
  };
  const computed = new Map<number, number>();
  return {
    card,
    unusable,
    model,
    body,
    scores(documents) {
      const known = documents.map(({ key }) => computed.get(key) ?? storedScore?.(key));
      const missing = documents.filter((_, row) => known[row] === undefined);
      const fresh = missing.length > 0 ? model().scores(missing) : [];
      for (const [row, { key }] of missing.entries()) computed.set(key, fresh[row]);
      return known.map((score, row) => score ?? (computed.get(documents[row].key) as number));
    },
    areas: (documents) => (card.areas && model().areas?.(documents)) || documents.map(() => []),
  };
}
