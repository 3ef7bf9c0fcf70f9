import { closeSync, createReadStream, fstatSync, openSync, readSync } from "node:fs";
import type { Readable } from "node:stream";
import yauzl from "yauzl";
import { messageOf, SiglegError } from "../../transforms/values/errors.ts";
import type { ZipMember } from "./chunks.ts";

export interface ZipEntry {
  name: string;
  size: number;
  packedSize: number;
  /** Where its bytes lie, so that another thread can unpack it. */
  locate(): Promise<ZipMember>;
  stream(): Promise<Readable>;
}

const STORED = 0;
const DEFLATED = 8;

/** The files in an archive, ZIP64 included. Their names are only ever labels, never paths. */
export async function* zipEntries(archive: string): AsyncGenerator<ZipEntry> {
  const descriptor = openSync(archive, "r");
  try {
    const options = { lazyEntries: true, autoClose: false, decodeStrings: false };
    const zip = await yauzl
      .fromRandomAccessReaderPromise(
        new DirectReader(archive, descriptor),
        fstatSync(descriptor).size,
        options,
      )
      .catch((cause: unknown): never => {
        throw new SiglegError(
          "BAD_INPUT",
          `it is truncated or not a ZIP archive (${messageOf(cause).split(".")[0]})`,
          {
            cause,
          },
        );
      });
    for await (const entry of zip.eachEntry()) {
      const name = entry.fileNameRaw.toString();
      if (name.endsWith("/")) continue;
      yield {
        name,
        size: entry.uncompressedSize,
        packedSize: entry.compressedSize,
        locate: () => locate(archive, zip, entry),
        stream: () => zip.openReadStreamPromise(entry),
      };
    }
  } finally {
    closeSync(descriptor);
  }
}

async function locate(archive: string, zip: yauzl.ZipFile, entry: yauzl.Entry): Promise<ZipMember> {
  if (entry.isEncrypted()) throw new SiglegError("BAD_INPUT", "it is encrypted");
  if (![STORED, DEFLATED].includes(entry.compressionMethod))
    throw new SiglegError("BAD_INPUT", "it is packed by a method other than deflate");
  const { fileDataStart } = await zip.readLocalFileHeaderPromise(entry, { minimal: true });
  return {
    archive,
    start: fileDataStart,
    packedSize: entry.compressedSize,
    deflated: entry.compressionMethod === DEFLATED,
    crc32: entry.crc32,
  };
}

/** Each entry costs three tiny reads, which take far longer through the thread pool than directly. */
class DirectReader extends yauzl.RandomAccessReader {
  readonly #path: string;
  readonly #descriptor: number;

  constructor(path: string, descriptor: number) {
    super();
    this.#path = path;
    this.#descriptor = descriptor;
  }

  override _readStreamForRange(start: number, end: number): Readable {
    return createReadStream(this.#path, { start, end: end - 1 });
  }

  override read(
    buffer: Buffer,
    offset: number,
    length: number,
    position: number,
    done: (error: Error | null, bytesRead?: number) => void,
  ): void {
    try {
      process.nextTick(done, null, readSync(this.#descriptor, buffer, offset, length, position));
    } catch (error) {
      process.nextTick(done, error);
    }
  }
}
