import type { Chunk } from "../../connectors/files/chunks.ts";
import { readChunk } from "../../connectors/files/read-chunk.ts";
import type { PreparedRecord } from "../../connectors/store/documents/document-rows.ts";
import type { SourcedReading } from "../../transforms/records/readings.ts";
import { prepareReading } from "./prepare.ts";

export async function runTask(chunks: readonly Chunk[]): Promise<SourcedReading<PreparedRecord>[]> {
  const prepared: SourcedReading<PreparedRecord>[] = [];
  for (const chunk of chunks)
    for (const reading of await readChunk(chunk)) prepared.push(prepareReading(reading, chunk.corpus));
  return prepared;
}
