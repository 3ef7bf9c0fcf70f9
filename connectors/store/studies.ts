/** Studies that are slow or need a file, kept for the report. `model` is the checksum of a card. */
import type { Study } from "../../transforms/outputs/study.ts";
import type { Store } from "./store.ts";

/** In place of a checksum, for a study that every report shows. */
export const NO_MODEL = "";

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
    .all<{ body: string }>("SELECT body FROM studies WHERE model IN (?, ?) ORDER BY name", model, NO_MODEL)
    .map(({ body }) => JSON.parse(body));
}
