import type { RowKind } from "../../transforms/records/json-rows.ts";
import type { Reading } from "../../transforms/records/readings.ts";

export interface Origin {
  /** The file, or `archive!member`. */
  source: string;
  /** The user named it, so being irrelevant is a failure and not a skip. */
  named: boolean;
}

export interface ZipMember {
  archive: string;
  start: number;
  packedSize: number;
  deflated: boolean;
  crc32: number;
}

/** A share of the input that any thread can open by itself. `size` is its bytes, as far as is known. */
export type Parcel = Origin & { size: number } & (
    | { kind: "file" }
    | { kind: "member"; member: ZipMember }
    | { kind: "lines"; bytes: Uint8Array; firstLine: number; rows: RowKind; collection: string }
    | { kind: "settled"; reading: Reading<never> }
  );

export function unreadable(origin: Origin, reason: string): Parcel {
  return { ...origin, size: 0, kind: "settled", reading: { status: "failed", reason } };
}

export function irrelevant(origin: Origin, reason: string): Parcel {
  return {
    ...origin,
    size: 0,
    kind: "settled",
    reading: { status: origin.named ? "failed" : "skipped", reason },
  };
}
