import { closeSync, openSync, readSync } from "node:fs";
import { crc32, inflateRawSync } from "node:zlib";
import { SiglegError } from "../../transforms/values/errors.ts";
import type { ZipMember } from "./chunks.ts";

/** Unpacks one member from where yauzl found it. Its own streams cannot be handed to another thread. */
export function unpackMember(
  { archive, start, packedSize, deflated, crc32: checksum }: ZipMember,
  size: number,
): Buffer {
  const packed = Buffer.allocUnsafe(packedSize);
  const descriptor = openSync(archive, "r");
  try {
    readSync(descriptor, packed, 0, packedSize, start);
  } finally {
    closeSync(descriptor);
  }
  // One chunk of the stated size saves a copy, and stops a member that lies about its size.
  const bytes = deflated
    ? inflateRawSync(packed, { chunkSize: size + 64, maxOutputLength: size + 1 })
    : packed;
  if (crc32(bytes) !== checksum)
    throw new SiglegError("BAD_INPUT", "it is damaged: its checksum does not match");
  return bytes;
}
