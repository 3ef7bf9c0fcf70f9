/** Titles and notes come from outside, and stay text in every format. */
import { UsageError } from "../values/errors.ts";
import { completed, type Digest } from "./digest.ts";
import { atomFeed } from "./formats/atom.ts";
import { calendarOf } from "./formats/calendar.ts";
import { digestHtml } from "./formats/html.ts";
import { digestMarkdown } from "./formats/markdown.ts";
import { digestText } from "./formats/text.ts";

export type DigestFormat = "text" | "markdown" | "html" | "atom" | "ics";

const FORMATS: Readonly<Record<DigestFormat, (digest: Digest, width?: number) => string>> = {
  text: digestText,
  markdown: digestMarkdown,
  html: digestHtml,
  atom: (digest) => atomFeed([digest]),
  ics: ({ entries, profile, until }) =>
    calendarOf(
      entries.filter(({ kind }) => kind !== "withdrawn"),
      profile,
      until,
    ),
};

/** `width` is where the lines of `text` break. By default they do not. */
export function formatDigest(
  digest: Digest,
  format: DigestFormat,
  { width }: { width?: number } = {},
): string {
  if (!Object.hasOwn(FORMATS, format))
    throw new UsageError(`There is no format "${format}". Choose among ${Object.keys(FORMATS).join(", ")}.`);
  return FORMATS[format](completed(digest), width);
}
