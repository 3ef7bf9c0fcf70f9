import type { Digest } from "../../../transforms/digest/digest.ts";
import { type DigestFormat, formatDigest } from "../../../transforms/digest/digest-formats.ts";

const WIDEST_LINE = 100;

/** Lines are broken only on a terminal. The last line feed is left to the printer. */
export function printableDigest(digest: Digest, format: DigestFormat = "text"): string {
  const width = process.stdout.isTTY
    ? Math.min(process.stdout.columns || WIDEST_LINE, WIDEST_LINE)
    : undefined;
  return formatDigest(digest, format, { width }).replace(/\n$/, "");
}
