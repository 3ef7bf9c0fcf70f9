/** Labelled provisions, in named sets that each have one codebook. */
import type { Dimension, LabelledProvision } from "../../transforms/provisions/codebook.ts";
import { getCursor, setCursor } from "./cursors.ts";
import type { Store } from "./store.ts";

export function codebookOf(store: Store, set: string): Dimension[] | undefined {
  return getCursor<Dimension[]>(store, `codebook ${set}`);
}

/** A provision that the set already has, in the same jurisdiction and document, takes its new labels. */
export function saveProvisions(
  store: Store,
  set: string,
  codebook: readonly Dimension[],
  rows: readonly LabelledProvision[],
): void {
  store.transaction(() => {
    setCursor(store, `codebook ${set}`, codebook);
    const keyOf = ({ jurisdiction, document, text }: LabelledProvision): string[] => [
      set,
      jurisdiction,
      document,
      text,
    ];
    for (const row of rows)
      store.run(
        "DELETE FROM provisions WHERE (label_set, jurisdiction, document, text) = (?, ?, ?, ?)",
        ...keyOf(row),
      );
    for (const row of rows)
      store.run(
        "INSERT INTO provisions VALUES (?, ?, ?, ?, ?, ?)",
        ...keyOf(row),
        row.citation,
        JSON.stringify(row.labels),
      );
  });
}

export function provisionsIn(store: Store, set: string): LabelledProvision[] {
  return store
    .all<Record<keyof LabelledProvision, string>>(
      "SELECT jurisdiction, document, text, citation, labels FROM provisions WHERE label_set = ? ORDER BY 1, 2, 3, 4",
      set,
    )
    .map((row) => ({ ...row, labels: JSON.parse(row.labels) }));
}
