/** A model by name, ready to score. Its body is read only when a score is not already stored. */
import { readFileSync } from "node:fs";
import { packageFile } from "../../connectors/files/files.ts";
import type { StoredDocument } from "../../connectors/store/documents/documents.ts";
import { type ModelRow, modelBody, modelRows, storedScore } from "../../connectors/store/models.ts";
import type { Store } from "../../connectors/store/store.ts";
import { unpack } from "../../transforms/matrix/packed-json.ts";
import { type Document, hasView, LEGISLATION } from "../../transforms/records/records.ts";
import { type Model, type ModelCard, scoresOf } from "./model-card.ts";

export interface Scorer {
  card: ModelCard;
  /** The user's cut, if the card's cut-off has been moved to it. */
  cut?: string;
  model(): Model;
  /** For documents that have the model's view. Each is scored once, so they must not change meanwhile. */
  scores(documents: readonly StoredDocument[]): number[];
}

export const STARTER = "starter";

/** The model that ships with the package, so that a new store ranks at once. */
export function starterScorer(): Scorer {
  const read = (file: string): string => readFileSync(packageFile("data", "starter", file), "utf8");
  return scorer(
    JSON.parse(read("card.json")),
    () => read("model.json"),
    () => undefined,
  );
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
  if (chosen) return chosen;
  if (scorers.length === 0)
    throw new Error(`There is no model for ${collection} yet. Make one with "sigleg train".`);
  throw new Error(
    `There is no model "${name}". There are: ${scorers.map(({ card }) => card.name).join(", ")}.`,
  );
}

/** Undefined when the model can score it. */
export function whyUnscored(document: Document, { view }: ModelCard): string | undefined {
  if (hasView(document, view)) return undefined;
  if (document.facts.hasXml === false) return "published only as a PDF";
  return view === "full"
    ? "the model needs the full text as made, which is not in the store"
    : "no summary or text is in the store";
}

function storedScorer(store: Store, { key, card }: ModelRow): Scorer {
  return scorer(
    JSON.parse(card),
    () => modelBody(store, key),
    (document) => storedScore(store, document, key),
  );
}

function scorer(
  card: ModelCard,
  body: () => string,
  stored: (document: number) => number | undefined,
): Scorer {
  let loaded: Model | undefined;
  const model = (): Model => {
    loaded ??= unpack<Model>(body());
    return loaded;
  };
  const computed = new Map<number, number>();
  return {
    card,
    model,
    scores(documents: readonly StoredDocument[]): number[] {
      const known = documents.map(({ key }) => computed.get(key) ?? stored(key));
      const missing = documents.filter((_, row) => known[row] === undefined);
      const fresh = missing.length > 0 ? scoresOf(model(), missing) : [];
      for (const [row, { key }] of missing.entries()) computed.set(key, fresh[row]);
      return known.map((score, row) => score ?? (computed.get(documents[row].key) as number));
    },
  };
}
