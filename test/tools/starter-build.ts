/** Rebuilds the starter, byte for byte. Usage: tsx starter-build.ts SOURCE_DATA OUT */
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { packageFile, writeWhole } from "../../connectors/files/files.ts";
import { readTable } from "../../connectors/tables/read.ts";
import { importGrades } from "../../pipelines/grades/import-grades.ts";
import { ingest } from "../../pipelines/ingest/ingest.ts";
import { STARTER } from "../../pipelines/learning/scorer.ts";
import { trainOn } from "../../pipelines/learning/train.ts";
import { reading } from "../../pipelines/runtime/job.ts";
import { LEGISLATION } from "../../transforms/records/records.ts";
import { counted } from "../../transforms/text/text.ts";
import { citedByFirms, forecastSentence, forecasts } from "./starter-forecast.ts";

const GRADES = packageFile("data", "model-grades.tsv");
/** Figures on the rows that it learned from would flatter it. */
const NOT_QUOTED = { recall: null, flagged: null, auc: null, averagePrecision: null, readFor85Recall: null };

async function buildStarter(data: string, out: string): Promise<void> {
  const scratch = await mkdtemp(join(tmpdir(), "sigleg-starter-"));
  const job = { db: join(scratch, "starter.db"), threads: 1 };
  try {
    const instruments = join(scratch, "graded.jsonl");
    await writeWhole(instruments, await gradedLines(join(data, "uk", "catalogue.jsonl.gz")));
    requireNoFailure(await ingest([instruments], job));
    requireNoFailure(await importGrades(GRADES, job));
    const cited = await citedByFirms(join(data, "signals", "firm-citations.tsv"));
    const figures = await reading(job, (store) => forecasts(store, cited));
    const { card, body } = await reading(job, (store) =>
      trainOn(store, LEGISLATION, { method: "graded", name: STARTER }),
    );
    const published = {
      ...card,
      metrics: { ...card.metrics, train: { ...card.metrics.train, ...NOT_QUOTED } },
      learnedFrom: counted(card.metrics.train.rows, "model-labelled grade"),
      forecast: forecastSentence(figures.firmCitations),
      figures,
    };
    await writeWhole(join(out, "model.json"), [body]);
    await writeWhole(join(out, "card.json"), [`${JSON.stringify(published, null, 2)}\n`]);
  } finally {
    await rm(scratch, { recursive: true });
  }
}

/** The other three quarters of the catalogue would change nothing but the time taken. */
async function gradedLines(catalogue: string): Promise<string[]> {
  const { rows } = await readTable(GRADES, { id: { names: ["id"] } });
  const graded = new Set(rows.map(({ cells }) => cells.id));
  const lines = gunzipSync(await readFile(catalogue))
    .toString()
    .trim()
    .split("\n");
  return lines.filter((line) => graded.has(JSON.parse(line).id)).map((line) => `${line}\n`);
}

function requireNoFailure({ failures: [failure] }): void {
  if (failure) throw new Error(`${failure.source}: ${failure.reason}`);
}

await buildStarter(process.argv[2], process.argv[3]);
