import type { Parcel } from "../../connectors/files/chunks.ts";
import { readParcel } from "../../connectors/files/read-chunk.ts";
import { type PreparedRecord, prepareReading } from "../../connectors/store/documents/document-rows.ts";
import type { SourcedReading } from "../../transforms/records/readings.ts";
import { LEGISLATION } from "../../transforms/records/records.ts";

export default async function prepareParcels(
  parcels: readonly Parcel[],
): Promise<SourcedReading<PreparedRecord>[]> {
  const prepared: SourcedReading<PreparedRecord>[] = [];
  for (const parcel of parcels) {
    const collection = parcel.kind === "lines" ? parcel.collection : LEGISLATION;
    for (const reading of await readParcel(parcel)) prepared.push(prepareReading(reading, collection));
  }
  return prepared;
}
