/** The stage between a source and the sink. It does all the work on a record that needs no store. */
import type { Batch, LocalIo, Source } from "../../connectors/source.ts";
import { documentRow, type PreparedRecord } from "../../connectors/store/documents/document-rows.ts";
import { deriveDocument } from "../../transforms/records/derive.ts";
import type { SourcedReading } from "../../transforms/records/readings.ts";
import { LEGISLATION, type SourceRecord } from "../../transforms/records/records.ts";
import { VERSIONS } from "../../transforms/records/versions.ts";

/** A stage of a `pipeline`. Rows of a corpus go into `corpus`, and instruments into `legislation`. */
export function prepare<State>(
  corpus?: string,
): (batches: AsyncIterable<Batch<SourceRecord, State>>) => AsyncGenerator<Batch<PreparedRecord, State>> {
  return async function* (batches) {
    for await (const { readings, state } of batches)
      yield { readings: readings.map((reading) => prepareReading(reading, corpus)), state };
  };
}

/** The source with `prepare` behind it, for `runSource`. */
export function prepared<State, Io extends LocalIo>(
  source: Source<SourceRecord, State, Io>,
  corpus?: string,
): Source<PreparedRecord, State, Io> {
  return { name: source.name, read: (state, io) => prepare<State>(corpus)(source.read(state, io)) };
}

export function prepareReading(
  reading: SourcedReading<SourceRecord>,
  corpus?: string,
): SourcedReading<PreparedRecord> {
  if (reading.status !== "read") return reading;
  const { source, line, record } = reading;
  return { status: "read", source, line, record: prepareRecord(record, corpus) };
}

function prepareRecord(record: SourceRecord, corpus?: string): PreparedRecord {
  if (record.form === "corpus") {
    if (corpus === undefined) throw new TypeError(`The row ${record.id} was given no corpus to go into.`);
    const row = documentRow(deriveDocument([record]));
    return { collection: corpus, body: JSON.stringify(record), row, positive: record.positive };
  }
  const { id, supersedes = [], supersededBy = [] } = record;
  const stamped = { ...record, parser: VERSIONS.parser };
  return {
    collection: LEGISLATION,
    body: JSON.stringify(stamped),
    row: documentRow(deriveDocument([stamped])),
    successions: [
      ...supersedes.map((earlier): [string, string] => [earlier, id]),
      ...supersededBy.map((later): [string, string] => [id, later]),
    ],
  };
}
