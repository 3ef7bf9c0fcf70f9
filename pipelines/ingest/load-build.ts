/** Loads a build into a store, so that training there gives the model that it would have given at home. */
import { fileOf } from "../../connectors/files/builds.ts";
import { linesOf } from "../../connectors/files/files.ts";
import { keyOf } from "../../connectors/store/documents/documents.ts";
import { withdraw } from "../../connectors/store/documents/withdrawals.ts";
import { saveGrade } from "../../connectors/store/labels/grades.ts";
import { addLabel, WEB_SOURCE } from "../../connectors/store/labels/labels.ts";
import { setMilestone } from "../../connectors/store/milestones.ts";
import type { Store } from "../../connectors/store/store.ts";
import { type GradeEvidence, MARK_SOURCE } from "../../transforms/grades/grades.ts";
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
  const { sigleg, resources } = readManifest(build);
  const { collection, credit, settings, labelsCollected } = sigleg;
  const documents = fileOf(build, "instruments.jsonl");
  await ingestFiles(store, run, ledger, [documents], {
    threads,
    reporter,
    signal,
    credit,
    corpus: collection,
    rows: "build",
  });

  const withdrawn = await rowsIn<{ id: string; withdrawn?: boolean }>(documents, '"withdrawn":true');
  const evidence = await rowsIn<Evidence>(fileOf(build, "evidence.jsonl"));
  const hasGrades = resources.some(({ path }) => path === "grades.jsonl");
  const grades = hasGrades ? await rowsIn<GradeEvidence>(fileOf(build, "grades.jsonl")) : [];
  // A build knows a table only by its name.
  const fileNamed = (source: string): string | undefined =>
    [WEB_SOURCE, MARK_SOURCE, collection].includes(source) ? undefined : source;
  store.transaction(() => {
    for (const row of withdrawn) if (row.withdrawn) withdraw(store, run, row.id, now.toISOString());
    for (const row of evidence) {
      const key = keyOf(store, collection, row.id);
      if (key !== undefined) addLabel(store, run, key, settings.labels, row, fileNamed(row.source));
    }
    // Tables of one name may each have graded a document, and every such grade counts in its mean.
    const namesakes = new Map<string, number>();
    for (const row of grades) {
      const document = keyOf(store, collection, row.id);
      const giver = JSON.stringify([row.id, row.source, row.grader]);
      const count = (namesakes.get(giver) ?? 0) + 1;
      namesakes.set(giver, count);
      const file = count === 1 ? fileNamed(row.source) : `${count}/${row.source}`;
      if (document !== undefined) saveGrade(store, run, { ...row, document, file });
    }
    if (labelsCollected) setMilestone(store, run, HARVESTED, labelsCollected);
  });
}

/** The rows of a file of JSON Lines, or those whose lines hold some text. */
async function rowsIn<Row>(path: string, holding = ""): Promise<Row[]> {
  const rows: Row[] = [];
  for await (const line of linesOf(path)) if (line.includes(holding)) rows.push(JSON.parse(line));
  return rows;
}
