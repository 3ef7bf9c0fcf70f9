/** Walks the paths that a user gives, and cuts what they hold into chunks. */
import { createReadStream, readdirSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { pipeline, type Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import type { CorpusColumns } from "../../transforms/records/corpus-columns.ts";
import type { RowKind } from "../../transforms/records/json-rows.ts";
import { SiglegError } from "../../transforms/values/errors.ts";
import { requireExpansion, requireSize } from "../../transforms/values/limits.ts";
import { isBuild } from "./builds.ts";
import { type Chunk, irrelevant, type Origin, unreadable } from "./chunks.ts";
import {
  corpusFor,
  DOCUMENT,
  GZIPPED,
  HIDDEN,
  JSON_LINES,
  JSON_OF_ANY_KIND,
  TABLE,
  ZIP,
} from "./file-kinds.ts";
import { causeOf } from "./files.ts";
import { lineChunks } from "./json-lines.ts";
import { metered } from "./unpack.ts";

export interface DiscoverOptions extends CorpusColumns {
  /** The collection for corpus rows. Default: the name of their file. */
  corpus?: string;
  /** What JSON Lines hold, where that is known beforehand. */
  rows?: RowKind;
  /** Hears of each local file that is going to be read. */
  onFile?(path: string): void;
  /** Hears how each table was understood. */
  onNote?(note: string): void;
}

const STRAY = "not XML, JSON Lines or a memorandum";
const READ_BYTES = 256 * 1024;

export async function* discover(
  paths: readonly string[],
  options: DiscoverOptions = {},
): AsyncGenerator<Chunk> {
  const seenFolders = new Set<string>();
  // The files that are yet to be looked at, with the next one last.
  const waiting = paths.map((source): Origin => ({ source, named: true })).reverse();
  for (let origin = waiting.pop(); origin; origin = waiting.pop()) {
    const { source: path, named } = origin;
    try {
      const stats = statSync(path);
      const isReadable = stats.isFile() && [ZIP, DOCUMENT, JSON_LINES].some((kind) => kind.test(path));
      if (!named && (HIDDEN.test(path) || !(isReadable || stats.isDirectory()))) {
        yield irrelevant(origin, TABLE.test(path) ? "a table, which is read only if you name it" : STRAY);
      } else if (!stats.isDirectory()) {
        yield* fileChunks(origin, stats.isFile() ? stats.size : undefined, options);
      } else if (isBuild(path)) {
        yield irrelevant(origin, "a build, which is loaded only if you name it to ingest");
      } else if (!seenFolders.has(realpathSync(path))) {
        // Links can lead in circles.
        seenFolders.add(realpathSync(path));
        const names = readdirSync(path).sort();
        if (named && names.length === 0) throw new SiglegError("BAD_INPUT", "the folder is empty");
        for (const name of names.reverse()) waiting.push({ source: join(path, name), named: false });
      }
    } catch (error) {
      // One bad file never stops the others. The reader of tables has already put the file's name on its errors.
      yield unreadable(origin, causeOf(error).replace(`${path}: `, ""));
    }
  }
}

/** A pipe has no size. */
async function* fileChunks(
  origin: Origin,
  size: number | undefined,
  options: DiscoverOptions,
): AsyncGenerator<Chunk> {
  const path = origin.source;
  const isDocument = ![ZIP, JSON_OF_ANY_KIND, TABLE].some((kind) => kind.test(path));
  if (isDocument) requireSize("a document", size ?? 0);
  if (size !== undefined) options.onFile?.(path);
  if (isDocument) yield { ...origin, size: size ?? 0, kind: "file" };
  else if (ZIP.test(path)) yield* archiveChunks(origin, size ?? 0, options);
  else if (TABLE.test(path)) yield* (await import("../tables/corpus.ts")).tableChunks(origin, options);
  else {
    const stream = createReadStream(path, { highWaterMark: READ_BYTES });
    yield* jsonChunks(origin, path, stream, size ?? Number.POSITIVE_INFINITY, options);
  }
}

async function* archiveChunks(
  archive: Origin,
  archiveSize: number,
  options: DiscoverOptions,
): AsyncGenerator<Chunk> {
  const { zipEntries } = await import("./zip.ts");
  let unpacked = 0;
  for await (const { name, size, packedSize, locate, stream } of zipEntries(archive.source)) {
    unpacked += size;
    requireExpansion(archiveSize, unpacked);
    const origin = { source: `${archive.source}!${name}`, named: false };
    try {
      if (HIDDEN.test(name) || !(DOCUMENT.test(name) || JSON_LINES.test(name))) {
        yield irrelevant(origin, STRAY);
      } else if (JSON_LINES.test(name)) {
        yield* jsonChunks(origin, name, await stream(), packedSize, options);
      } else {
        requireSize("a document", size);
        yield { source: origin.source, named: false, size, kind: "member", member: await locate() };
      }
    } catch (error) {
      yield unreadable(origin, causeOf(error));
    }
  }
}

function jsonChunks(
  origin: Origin,
  fileName: string,
  stream: Readable,
  packedSize: number,
  { corpus, rows }: DiscoverOptions,
): AsyncGenerator<Chunk> {
  // A failure on either side of the pipeline reaches whoever reads its result.
  const bytes = GZIPPED.test(fileName)
    ? metered<Buffer>(
        pipeline(stream, createGunzip({ chunkSize: READ_BYTES }), () => undefined),
        (unpacked) => requireExpansion(packedSize, unpacked),
      )
    : stream;
  return lineChunks(origin, bytes, corpusFor(fileName, corpus), rows);
}
