/** How large and how deep input may be. Each is well above anything real. */

import { SiglegError } from "./errors.ts";

export class LimitError extends SiglegError {
  override name = "LimitError";

  constructor(message: string) {
    super("LIMIT", message);
  }
}

const MEGABYTE = 1024 * 1024;

const MEGABYTES = {
  // The largest real instruments are under 60 MB.
  "a document": 256,
  "a list in JSON": 256,
  "a table": 128,
  "a PDF": 128,
  "a text to search for citations": 64,
  // Unpacked: about 400,000 rows of three columns.
  "a workbook": 64,
  "a statute in CLML": 32,
  "a statute": 16,
  "the text of a PDF or DOCX file": 32,
  // As the sitemap protocol allows.
  "a sitemap": 50,
  "a JSON line": 16,
  "a page": 16,
  "XML outside the body and schedules": 8,
  "the styles of a DOCX file": 8,
  "a page of search results": 4,
  "a file of settings": 1,
} as const;

export type Sized = keyof typeof MEGABYTES;

export const DEPTHS = {
  JSON: 64,
  XML: 256,
  // Careless pages leave thousands of tags open.
  HTML: 5000,
} as const;

/** Legislation shrinks about tenfold. */
const MAX_EXPANSION = 200;
const FREE_EXPANSION = 16 * MEGABYTE;

export function maxBytesOf(kind: Sized): number {
  return MEGABYTES[kind] * MEGABYTE;
}

export function requireSize(kind: Sized, bytes: number): void {
  if (bytes > maxBytesOf(kind))
    throw new LimitError(`it is larger than the limit of ${MEGABYTES[kind]} MB for ${kind}`);
}

export function requireDepth(format: keyof typeof DEPTHS, depth: number): void {
  if (depth > DEPTHS[format])
    throw new LimitError(`its ${format} nests deeper than the limit of ${DEPTHS[format]}`);
}

export function maxUnpackedBytes(packed: number): number {
  return FREE_EXPANSION + MAX_EXPANSION * packed;
}

export function requireExpansion(packed: number, unpacked: number): void {
  if (unpacked > maxUnpackedBytes(packed))
    throw new LimitError(
      `it unpacks to more than the limit of ${MAX_EXPANSION} times its size. If it is sound, unpack it first`,
    );
}

/** Checked before parsing, which would build every level in memory. */
export function requireJsonDepth(json: string): void {
  // Few texts have enough brackets to need a closer look.
  const openings = /[[{]/g;
  for (let count = 0; count <= DEPTHS.JSON; count++) if (!openings.test(json)) return;
  for (let at = 0, depth = 0, inString = false; at < json.length; at++) {
    const character = json[at];
    if (character === '"') inString = !inString;
    else if (inString) at += Number(character === "\\");
    else if (character === "[" || character === "{") requireDepth("JSON", ++depth);
    else if (character === "]" || character === "}") depth--;
  }
}
