import type { Store } from "./store.ts";

/** The store keeps a model's card and body as text, and leaves their meaning to the pipelines. */
export interface ModelRow {
  key: number;
  name: string;
  collection: string;
  trained: string;
  card: string;
}

/** Replaces any model of the same name, with its scores. */
export function saveModel(
  store: Store,
  run: number,
  { name, collection, card, body }: Pick<ModelRow, "name" | "collection" | "card"> & { body: string },
  scores: Iterable<readonly [document: number, score: number]>,
): void {
  store.transaction(() => {
    const replaced = store.get<{ key: number }>("DELETE FROM models WHERE name = ? RETURNING key", name);
    if (replaced) store.run("DELETE FROM scores WHERE model = ?", replaced.key);
    const { key } = store.run(
      "INSERT INTO models VALUES (NULL, ?, ?, ?, ?, ?)",
      name,
      collection,
      run,
      card,
      body,
    );
    for (const [document, score] of scores)
      store.run("INSERT INTO scores VALUES (?, ?, ?)", document, key, score);
  });
}

/** Newest first. */
export function modelRows(store: Store): ModelRow[] {
  return store.all(
    "SELECT key, name, collection, started AS trained, card FROM models JOIN runs ON runs.id = run ORDER BY key DESC",
  );
}

export function modelBody(store: Store, key: number): string {
  return (store.get<{ body: string }>("SELECT body FROM models WHERE key = ?", key) as { body: string }).body;
}

/** A score is deleted when its document changes, so none is stale. */
export function storedScore(store: Store, document: number, model: number): number | undefined {
  return store.get<{ score: number }>(
    "SELECT score FROM scores WHERE document = ? AND model = ?",
    document,
    model,
  )?.score;
}

export function dropScores(store: Store): void {
  store.run("DELETE FROM scores");
}
