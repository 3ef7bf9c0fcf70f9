import type { Parcel } from "../connectors/sources/parcels.ts";
import { readParcel } from "../connectors/sources/read-parcel.ts";
import { type PreparedRecord, prepareRecord } from "../connectors/store/document-rows.ts";
import { LEGISLATION, type SourcedReading } from "../transforms/records.ts";

export default function prepareParcels(parcels: readonly Parcel[]): SourcedReading<PreparedRecord>[] {
  return parcels.flatMap((parcel) => {
    const collection = parcel.kind === "lines" ? parcel.collection : LEGISLATION;
    return readParcel(parcel).map((reading) =>
      reading.status === "read"
        ? { status: "read", source: reading.source, record: prepareRecord(reading.record, collection) }
        : reading,
    );
  });
}
