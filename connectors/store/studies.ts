/** Studies that are slow or need a file, kept for the report. `model` is the checksum of a card. */
import type { Study } from "../../transforms/study.ts";
import type { Store } from "./store.ts";

export function saveStudy(store: Store, run: number, model: string, study: Study): void {
  store.run(
    "INSERT OR REPLACE INTO studies VALUES (?, ?, ?, ?)",
    study.name,
    model,
    run,
    JSON.stringify(study),
  );
}

export function studiesOf(store: Store, model: string): Study[] {
  return store
    .all<{ body: string }>("SELECT body FROM studies WHERE model = ? ORDER BY name", model)
    .map(({ body }) => JSON.parse(body));
}
