import type { SourceRecord } from "../../transforms/records/records.ts";
import type { Batch, LocalIo, Source } from "../source.ts";
import type { Chunk } from "./chunks.ts";
import { type DiscoverOptions, discover } from "./discover.ts";
import { lineChunks } from "./json-lines.ts";
import { readChunk } from "./read-chunk.ts";

export type FileSourceOptions = Omit<DiscoverOptions, "corpus" | "rows">;

/**
 * The records in files, folders and archives: CLML, listings, memoranda, JSON Lines and tables. It keeps no
 * state, since reading a file again changes nothing.
 */
export function fileSource(
  paths: readonly string[],
  options: FileSourceOptions = {},
): Source<SourceRecord, never, LocalIo> {
  return { name: "files", read: (_, io) => batchesOf(discover(paths, options), io) };
}

/** JSON Lines that another program pipes in. */
export const standardInput: Source<SourceRecord, never, LocalIo> = {
  name: "stdin",
  read: (_, io) => batchesOf(lineChunks({ source: "stdin", named: true }, process.stdin, "stdin"), io),
};

async function* batchesOf(
  chunks: AsyncIterable<Chunk>,
  { signal }: LocalIo,
): AsyncGenerator<Batch<SourceRecord>> {
  for await (const chunk of chunks) {
    signal?.throwIfAborted();
    yield { readings: await readChunk(chunk) };
  }
}
