/** Rebuilds the starter model, byte for byte. Usage: node starter-build.js SOURCE_DATA OUT */
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { writeWhole } from "../../connectors/files/files.ts";
import { documentsIn } from "../../connectors/store/documents/documents.ts";
import { readTable } from "../../connectors/tables/read.ts";
import { ingest } from "../../pipelines/ingest/ingest.ts";
import { importPositives } from "../../pipelines/labels/import-positives.ts";
import { STARTER } from "../../pipelines/learning/scorer.ts";
import { trainOn } from "../../pipelines/learning/train.ts";
import { reading } from "../../pipelines/runtime/job.ts";
import { idInAddress } from "../../transforms/records/identity.ts";
import { LEGISLATION } from "../../transforms/records/records.ts";
import { nameKey } from "../../transforms/text/text.ts";
import { distinct } from "../../transforms/values/collections.ts";

// The proxies are thin before 2008, and the last year of the catalogue is incomplete.
const PERIODS = { train: "2008-2021", test: "2022-2025" } as const;
const LABELS =
  "proxies (impact assessments, Commons divisions, and citations by the Supreme Court and HMRC), not law-firm citations";

async function buildStarter(data: string, out: string): Promise<void> {
  const scratch = await mkdtemp(join(tmpdir(), "sigleg-starter-"));
  const job = { db: join(scratch, "starter.db") };
  try {
    const { failures } = await ingest([join(data, "uk", "catalogue.jsonl.gz")], job);
    if (failures.length > 0) throw new Error(`${failures[0].source}: ${failures[0].reason}`);
    const documents = await reading(job, (store) => documentsIn(store, LEGISLATION));
    const idsByTitle = new Map(documents.map(({ id, facts }) => [titleKey(facts.title ?? ""), id]));
    const table = join(scratch, "proxies.csv");
    await writeWhole(
      table,
      (await proxyPositives(data, idsByTitle)).map((id) => `${id}\n`),
    );
    await importPositives(table, { ...job, signal: "impactAssessment" });
    const { card, body } = await reading(job, (store) =>
      trainOn(store, LEGISLATION, { ...PERIODS, name: STARTER }),
    );
    await writeWhole(join(out, "model.json"), [body]);
    await writeWhole(join(out, "card.json"), [
      `${JSON.stringify({ ...card, labelledBy: LABELS }, null, 2)}\n`,
    ]);
  } finally {
    await rm(scratch, { recursive: true });
  }
}

/** A row about a draft gives no number, but its title is that of the instrument as made. */
async function proxyPositives(data: string, idsByTitle: ReadonlyMap<string, string>): Promise<string[]> {
  const idsIn = async (
    path: string,
    idHeading: string,
    flag = "",
    counts = (_: string): boolean => true,
  ): Promise<string[]> => {
    const { rows } = await readTable(join(data, path), {
      id: { names: [idHeading], required: true },
      title: { names: ["title"] },
      flag: { names: flag ? [flag] : [] },
    });
    return rows
      .filter(({ cells }) => counts(cells.flag))
      .flatMap(({ cells }) => {
        const id = idInAddress(cells.id);
        return (id?.startsWith("uksi/") ? id : cells.title && idsByTitle.get(titleKey(cells.title))) || [];
      });
  };
  return distinct([
    // A review after the event says nothing of how an instrument looked when it was made.
    ...(await idsIn(
      "uk/impact-assessments.csv",
      "legislation_uri",
      "document_stage",
      (stage) => stage !== "Post Implementation",
    )),
    ...(await idsIn("signals/commons-motions.tsv", "si_id", "divided", (divided) => divided === "true")),
    ...(await idsIn("signals/supreme-court-citations.tsv", "si_id")),
    ...(await idsIn("signals/supreme-court-titles.tsv", "si_id_from_other_case")),
    ...(await idsIn("signals/hmrc-manual-citations.tsv", "si_id")),
  ]);
}

function titleKey(title: string): string {
  return nameKey(title).replace(/^the /, "");
}

await buildStarter(process.argv[2], process.argv[3]);
