/** The digest's folder: the whole digest's files at the top, and each profile's in a folder of its name. */
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { Digest } from "../../transforms/digest/digest.ts";
import { writeWhole } from "../files/files.ts";

/** The highest number on a digest in the folder, whichever store wrote it. Zero if there is none. */
export function highestNumberIn(folder: string, profiles: readonly string[]): number {
  return ["", ...profiles]
    .map((name) => join(folder, name))
    .flatMap((directory) => (existsSync(join(directory, "/")) ? readdirSync(directory) : []))
    .reduce((highest, file) => Math.max(highest, Number(/^digest-(\d{1,9})\.md$/.exec(file)?.[1] ?? 0)), 0);
}

/** `earlier` gives the same reader's digests for the feed, newest first. */
export async function writeDigestFiles(
  folder: string,
  digest: Digest,
  earlier: () => Digest[],
  calendar: string,
): Promise<void> {
  const directory = join(folder, digest.profile ?? "");
  const write = (file: string, content: string): Promise<void> =>
    writeWhole(join(directory, file), [content]);
  await write("calendar.ics", calendar);
  // An empty digest does not replace one that may not have been read yet.
  if (digest.number === null && existsSync(join(directory, "latest.md"))) return;
  const { formatDigest } = await import("../../transforms/digest/digest-formats.ts");
  const { atomFeed } = await import("../../transforms/digest/formats/atom.ts");
  const markdown = formatDigest(digest, "markdown");
  if (digest.number !== null) await write(`digest-${String(digest.number).padStart(4, "0")}.md`, markdown);
  await write("feed.atom", atomFeed([digest, ...earlier()]));
  await write("latest.json", `${JSON.stringify(digest, null, 2)}\n`);
  await write("latest.html", formatDigest(digest, "html"));
  await write("latest.md", markdown);
}
