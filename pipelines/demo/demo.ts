import type { Ledger } from "../../transforms/records/ledger.ts";
import { type HarvestResult, harvest } from "../harvest/harvest.ts";
import { ingest } from "../ingest/ingest.ts";
import { type ListedFirm, listFirms } from "../labels/firms.ts";
import { type ImportFirmsResult, importFirms } from "../labels/import-firms.ts";
import { type Explanation, explain } from "../learning/explain.ts";
import type { ModelCard } from "../learning/model-card.ts";
import { type Ranking, score } from "../learning/score.ts";
import { train } from "../learning/train.ts";
import { report } from "../report/report.ts";
import type { JobOptions } from "../runtime/job.ts";
import { analyseRobustness } from "../studies/analyse.ts";
import { writeSample } from "./sample.ts";

export interface DemoOptions extends Pick<JobOptions, "reporter" | "signal"> {
  /** The folder for the sample and its store. Default: `sigleg-demo`. */
  out?: string;
}

export interface Demo {
  notice: string;
  db: string;
  ingested: Ledger;
  directory: ImportFirmsResult;
  firms: ListedFirm[];
  harvested: HarvestResult;
  model: ModelCard;
  ranking: Ranking;
  explanation: Explanation;
  /** The report's file. */
  page: string;
}

const NOTICE =
  "Every instrument, firm and citation here is invented, so the figures say nothing of real law.";

/** The whole flow, offline, on an invented sample. It keeps to a store of its own. */
export async function demo({ out = "sigleg-demo", reporter, signal }: DemoOptions = {}): Promise<Demo> {
  const sample = await writeSample(out);
  const job = { db: sample.db, reporter, signal, now: () => sample.today };
  const ingested = await ingest([sample.folder], job);
  const directory = await importFirms([sample.directory], job);
  const harvested = await harvest({ ...job, savedPages: [sample.pages] });
  const model = await train({ ...job, train: sample.train, test: sample.test });
  const ranking = await score({ ...job, years: sample.test, limit: 5, reasons: true });
  await analyseRobustness(job);
  const { file } = await report({ ...job, out: sample.report, notice: NOTICE });
  return {
    notice: NOTICE,
    page: file,
    db: job.db,
    ingested,
    directory,
    firms: await listFirms(job),
    harvested,
    model,
    ranking,
    explanation: await explain(ranking.ranked[0].id, job),
  };
}
