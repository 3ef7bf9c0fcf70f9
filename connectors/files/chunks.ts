/** The pieces into which input files are cut, so that any thread can read one by itself. */
import type { RowKind } from "../../transforms/records/json-rows.ts";
import type { SourcedReading } from "../../transforms/records/readings.ts";
import type { SourceRecord } from "../../transforms/records/records.ts";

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

interface ChunkOfFile extends Origin {
  /** Its bytes, as far as is known. */
  size: number;
  /** The collection for any rows of a corpus in it. */
  corpus?: string;
}

export type DocumentChunk = ChunkOfFile & ({ kind: "file" } | { kind: "member"; member: ZipMember });
export type LinesChunk = ChunkOfFile & { kind: "lines"; bytes: Uint8Array; firstLine: number; rows: RowKind };
/** What has been read already: rows of a table, or the verdict on a file that cannot be. */
type ReadChunk = ChunkOfFile & { kind: "read"; readings: readonly SourcedReading<SourceRecord>[] };

export type Chunk = DocumentChunk | LinesChunk | ReadChunk;

export function unreadable(origin: Origin, reason: string, line?: number): Chunk {
  const readings = [{ status: "failed", reason, source: origin.source, line } as const];
  return { ...origin, size: 0, kind: "read", readings };
}

export function irrelevant(origin: Origin, reason: string): Chunk {
  if (origin.named) return unreadable(origin, reason);
  return {
    ...origin,
    size: 0,
    kind: "read",
    readings: [{ status: "skipped", reason, source: origin.source }],
  };
}
