/** Loads a build into a store, so that training there gives the model that it would have given at home. */

import { fileOf } from "../../connectors/files/builds.ts";
import { linesOf } from "../../connectors/files/files.ts";
import { keyOf } from "../../connectors/store/documents/documents.ts";
import { withdraw } from "../../connectors/store/documents/withdrawals.ts";
import { addLabel } from "../../connectors/store/labels/labels.ts";
import { setMilestone } from "../../connectors/store/milestones.ts";
import type { Store } from "../../connectors/store/store.ts";
import type { Ledger } from "../../transforms/records/ledger.ts";
import type { Evidence } from "../../transforms/records/records.ts";
import { readManifest } from "../dataset/manifest.ts";
import { requireIntact } from "../dataset/verify.ts";
import { HARVESTED } from "../labels/positives.ts";
import { type IngestFilesOptions, ingestFiles } from "./ingest-files.ts";

export async function loadBuild(
  store: Store,
  run: number,
  ledger: Ledger,
  build: string,
  now: Date,
  { threads, reporter, signal }: Pick<IngestFilesOptions, "threads" | "reporter" | "signal">,
): Promise<void> {
  await requireIntact(build);
  const { sigleg } = readManifest(build);
  const collection = sigleg.collection;
  await ingestFiles(store, run, ledger, [fileOf(build, "instruments.jsonl")], {
    threads,
    reporter,
    signal,
    corpus: collection,
    rows: "build",
  });
  const withdrawn: string[] = [];
  for await (const line of linesOf(fileOf(build, "instruments.jsonl")))
    if (line.includes('"withdrawn":true') && JSON.parse(line).withdrawn) withdrawn.push(JSON.parse(line).id);
  const evidence: Evidence[] = [];
  for await (const line of linesOf(fileOf(build, "evidence.jsonl"))) evidence.push(JSON.parse(line));
  store.transaction(() => {
    for (const instrument of withdrawn) withdraw(store, run, instrument, now.toISOString());
    for (const row of evidence) {
      const key = keyOf(store, collection, row.id);
      if (key !== undefined) addLabel(store, run, key, sigleg.settings.labels, row);
    }
    if (sigleg.labelsCollected) setMilestone(store, run, HARVESTED, sigleg.labelsCollected);
  });
}
