/** The way in for a source of the user's own. */
import { pipeline } from "node:stream/promises";
import type { HttpOptions } from "../../connectors/http/client.ts";
import type { Batch } from "../../connectors/source.ts";
import { getCursor } from "../../connectors/store/cursors.ts";
import { storeSink } from "../../connectors/store/sink.ts";
import type { Store } from "../../connectors/store/store.ts";
import { readSupplied } from "../../transforms/records/json-rows.ts";
import { emptyLedger, type Ledger } from "../../transforms/records/ledger.ts";
import type { SourcedReading } from "../../transforms/records/readings.ts";
import { LEGISLATION, type SourceRecord } from "../../transforms/records/records.ts";
import { SiglegError, UsageError } from "../../transforms/values/errors.ts";
import { type JobOptions, writing } from "../runtime/job.ts";
import { prepare } from "./prepare.ts";
import { oneRowPerId } from "./repeated-ids.ts";
import { type CreditOptions, creditIn, saveCredited } from "./save-documents.ts";
import { BUILT_IN_SOURCES, type DocumentSource } from "./sources.ts";

export interface IngestSourceOptions extends JobOptions, HttpOptions, CreditOptions {
  /** The collection for its rows. Default: the source's own `corpus`, or its name. */
  corpus?: string;
  /** Read from the start, whatever state was kept. */
  restart?: boolean;
}

/**
 * Streams a source into the store, from where it last stopped. Each batch is committed with its state, so a
 * kill loses nothing. A name is looked for among `parts.sources`, and then among those built in.
 */
export async function ingestSource<State>(
  given: DocumentSource<State> | string,
  options: IngestSourceOptions = {},
): Promise<Ledger> {
  const source = typeof given === "string" ? sourceNamed(given, options) : (given as DocumentSource);
  const corpus = options.corpus ?? source.corpus ?? source.name;
  const name = `source ${source.name} into ${corpus}`;
  const { withHttp } = await import("../../connectors/http/client.ts");
  const ledger = emptyLedger();
  return writing(options, { command: `pull ${source.name}`, countsSoFar: () => ledger }, (store, run) =>
    withHttp(options, (http) => {
      const state = options.restart ? undefined : getCursor(store, name);
      const batches = checked(source.read(state, { http, signal: options.signal }), source.name, corpus);
      return ingestBatches(store, run, batches, { ...options, corpus, name, ledger });
    }),
  );
}

/** Checks each record of a user's source as a file's are checked. */
async function* checked(
  batches: AsyncIterable<Batch<unknown, unknown>>,
  name: string,
  corpus: string,
): AsyncGenerator<Batch<SourceRecord, unknown>> {
  const check = (reading: SourcedReading<unknown>): SourcedReading<SourceRecord> => {
    const { source = name, line } = reading;
    if (reading.status === "failed" || reading.status === "skipped") return { ...reading, source };
    return { ...readSupplied(reading.record, corpus === LEGISLATION), source, line };
  };
  for await (const batch of batches) {
    if (!Array.isArray(batch?.readings) || !batch.readings.every((reading) => reading?.status))
      throw new UsageError(
        `The source ${name} must yield { readings: [{ status: "read", source, record }], state }.`,
      );
    yield { readings: batch.readings.map(check), state: batch.state };
  }
}

/** States are kept under `name`. */
export function ingestBatches(
  store: Store,
  run: number,
  batches: AsyncIterable<Batch<SourceRecord, unknown>>,
  options: JobOptions & CreditOptions & { corpus: string; ledger: Ledger; name?: string },
): Promise<Ledger> {
  const { corpus, ledger, name, reporter, signal } = options;
  return pipeline(
    batches,
    prepare<unknown>(corpus),
    oneRowPerId<unknown>(store, { onNote: (note) => reporter?.note(note) }),
    storeSink(store, run, {
      save: saveCredited(creditIn(options)),
      name,
      ledger,
      signal,
      onCommit: ({ read }) => reporter?.progress("Reading records", read),
    }),
  );
}

function sourceNamed(name: string, { parts }: JobOptions): DocumentSource {
  const sources = [...(parts?.sources ?? []), ...BUILT_IN_SOURCES];
  const source = sources.find((candidate) => candidate.name === name);
  if (source) return source;
  throw new SiglegError(
    "NOT_FOUND",
    `There is no source "${name}". Choose among ${sources.map((known) => known.name).join(", ")}, or export yours from the module that "parts" names in the settings.`,
  );
}
