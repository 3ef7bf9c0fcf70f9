/** Derives again whatever an older or newer transform made, so that nothing stale is served. */
import { existsSync } from "node:fs";
import { pipeline } from "node:stream/promises";
import { checksumOf } from "../../connectors/files/checksums.ts";
import { TABLE } from "../../connectors/files/file-kinds.ts";
import { readDocument } from "../../connectors/files/read-chunk.ts";
import type { Batch } from "../../connectors/source.ts";
import { remergeAll } from "../../connectors/store/documents/records.ts";
import { sourcesIn } from "../../connectors/store/input-files.ts";
import { dropScores } from "../../connectors/store/models.ts";
import { downloadsIn } from "../../connectors/store/monitoring/downloads.ts";
import { storeSink } from "../../connectors/store/sink.ts";
import type { Store } from "../../connectors/store/store.ts";
import { datedNoEarlierThan } from "../../transforms/legislation/publisher-metadata.ts";
import { deriveDocument } from "../../transforms/records/derive.ts";
import { emptyLedger } from "../../transforms/records/ledger.ts";
import type { SourceRecord } from "../../transforms/records/records.ts";
import { VERSIONS, type Versions } from "../../transforms/records/versions.ts";
import { counted } from "../../transforms/text/text.ts";
import { distinct } from "../../transforms/values/collections.ts";
import { ingestFiles } from "../ingest/ingest-files.ts";
import { prepare } from "../ingest/prepare.ts";
import { saveDocuments } from "../ingest/save-documents.ts";
import type { Reporter } from "./reporter.ts";

export async function rederive(store: Store, run: number, had: Versions, reporter?: Reporter): Promise<void> {
  const differs = (...names: (keyof Versions)[]): boolean =>
    names.some((name) => had[name] !== VERSIONS[name]);
  reporter?.note(
    `Another version of sigleg derived ${store.path}. Deriving it again from its sources; nothing is downloaded.`,
  );
  if (differs("merge", "lemmas")) remergeAll(store, deriveDocument);
  if (differs("parser")) await reread(store, run, reporter);
  dropScores(store);
}

async function reread(store: Store, run: number, reporter?: Reporter): Promise<void> {
  const ledger = emptyLedger();
  await pipeline(
    downloadsReadAgain(store),
    prepare(),
    storeSink(store, run, { save: saveDocuments, ledger }),
  );
  const files = sourcesIn(store).filter(({ command, path }) => command === "ingest" && !TABLE.test(path));
  const intact = new Set(
    files
      .filter(({ path, sha256 }) => existsSync(path) && checksumOf(path).sha256 === sha256)
      .map(({ path }) => path),
  );
  await ingestFiles(store, run, ledger, [...intact], { reporter, instrumentsOnly: true });
  const lost = distinct(files.map(({ path }) => path)).filter((path) => !intact.has(path));
  if (lost.length > 0)
    reporter?.note(
      `${counted(lost.length, "local file")} moved or changed, such as ${lost[0]}. Their records stay as they were read until you ingest them again.`,
    );
}

async function* downloadsReadAgain(store: Store): AsyncGenerator<Batch<SourceRecord>> {
  for (const { path, body, modified } of downloadsIn(store)) {
    const readings = [await readDocument(body, path)].flat();
    yield {
      readings: readings.map((reading) => ({ ...datedNoEarlierThan(reading, modified), source: path })),
    };
  }
}
