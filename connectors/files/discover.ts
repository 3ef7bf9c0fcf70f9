/** Walks the paths that a user gives, and deals what they hold into parcels. */

import { createReadStream, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { pipeline, type Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import type { RowKind } from "../../transforms/records/json-rows.ts";
import { LEGISLATION } from "../../transforms/records/records.ts";
import { requireExpansion, requireSize } from "../../transforms/values/limits.ts";
import { irrelevant, type Origin, type Parcel, unreadable } from "./chunks.ts";
import { causeOf } from "./files.ts";
import { lineParcels } from "./json-lines.ts";
import { metered } from "./unpack.ts";
import { zipEntries } from "./zip.ts";

const ZIP = /\.zip$/i;
/** Of PDFs, an instrument's own, such as `uksi_20130572_en.pdf`, is no memorandum and is not opened. */
const DOCUMENT = /\.(?:xml|akn|feed|atom)(?:\.gz)?$|\.docx$|(?<!(?:si|sr|ia)_\d+_\w+)\.pdf$/i;
const JSON_LINES = /\.(?:jsonl|ndjson)(?:\.gz)?$/i;
const JSON_OF_ANY_KIND = /\.(?:jsonl|ndjson|json)(?:\.gz)?$/i;
/** Hidden files, among them the `._name.xml` shadows that macOS leaves in archives. */
const HIDDEN = /(?:^|[/\\])\.[^/\\]*$/;
const STRAY = "not XML, JSON Lines or a memorandum";

export const PDF_OR_DOCX: RegExp = /\.(?:pdf|docx)$/i;
export const GZIPPED: RegExp = /\.gz$/i;

export interface DiscoverOptions {
  /** The collection for corpus rows. Default: the name of their file. */
  corpus?: string;
  /** What JSON Lines hold, where that is known beforehand. */
  rows?: RowKind;
  /** Hears of each local file that is going to be read. */
  onFile(path: string): void;
}

export async function* discover(
  paths: readonly string[],
  { corpus, rows, onFile }: DiscoverOptions,
): AsyncGenerator<Parcel> {
  const seenFolders = new Set<string>();

  async function* inPath(origin: Origin): AsyncGenerator<Parcel> {
    const { source: path, named } = origin;
    const stats = statSync(path);
    const isReadable = stats.isFile() && [ZIP, DOCUMENT, JSON_LINES].some((ending) => ending.test(path));
    if (!named && (HIDDEN.test(path) || !(isReadable || stats.isDirectory())))
      return yield irrelevant(origin, STRAY);
    if (stats.isDirectory()) return yield* inFolder(path, named);
    const isWholeDocument = !ZIP.test(path) && !JSON_OF_ANY_KIND.test(path);
    if (isWholeDocument) requireSize("a document", stats.size);
    if (stats.isFile()) onFile(path);
    if (isWholeDocument) yield { ...origin, size: stats.size, kind: "file" };
    else
      yield* ZIP.test(path)
        ? inArchive(origin, stats.size)
        : inLines(
            origin,
            createReadStream(path, { highWaterMark: 1 << 18 }),
            stats.isFile() ? stats.size : Number.POSITIVE_INFINITY,
          );
  }

  async function* inFolder(folder: string, named: boolean): AsyncGenerator<Parcel> {
    // Links can lead in circles.
    if (seenFolders.has(realpathSync(folder))) return;
    seenFolders.add(realpathSync(folder));
    const names = readdirSync(folder).sort();
    if (named && names.length === 0) throw new Error("the folder is empty");
    for (const name of names) yield* guarded({ source: join(folder, name), named: false }, inPath);
  }

  async function* inArchive(archive: Origin, archiveSize: number): AsyncGenerator<Parcel> {
    let unpacked = 0;
    for await (const { name, size, packedSize, locate, stream } of zipEntries(archive.source)) {
      unpacked += size;
      requireExpansion(archiveSize, unpacked);
      yield* guarded(
        { source: `${archive.source}!${name}`, named: false },
        async function* (origin): AsyncGenerator<Parcel> {
          if (HIDDEN.test(name) || !(DOCUMENT.test(name) || JSON_LINES.test(name)))
            yield irrelevant(origin, STRAY);
          else if (JSON_LINES.test(name)) yield* inLines(origin, await stream(), packedSize, name);
          else {
            requireSize("a document", size);
            yield { ...origin, size, kind: "member", member: await locate() };
          }
        },
      );
    }
  }

  function inLines(
    origin: Origin,
    stream: Readable,
    packedSize: number,
    fileName: string = origin.source,
  ): AsyncGenerator<Parcel> {
    // A failure on either side reaches whoever reads the result.
    const bytes = GZIPPED.test(fileName)
      ? metered<Buffer>(
          pipeline(stream, createGunzip({ chunkSize: 1 << 18 }), () => undefined),
          (unpacked) => requireExpansion(packedSize, unpacked),
        )
      : stream;
    const name = corpus ?? basename(fileName).replace(JSON_OF_ANY_KIND, "");
    return lineParcels(
      origin,
      bytes,
      rows !== "build" && (name === LEGISLATION || name === "") ? `${LEGISLATION}-corpus` : name,
      rows,
    );
  }

  for (const source of paths) yield* guarded({ source, named: true }, inPath);
}

/** One bad file never stops the others. */
async function* guarded(
  origin: Origin,
  parcelsOf: (origin: Origin) => AsyncIterable<Parcel>,
): AsyncGenerator<Parcel> {
  try {
    yield* parcelsOf(origin);
  } catch (error) {
    yield unreadable(origin, causeOf(error));
  }
}
