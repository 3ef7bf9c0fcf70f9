/** A digest as terminal text, Markdown and Atom. Titles come from outside, and stay text in each. */
import { escapeText } from "entities/escape";
import { tidy } from "../text/text.ts";
import { type Digest, type DigestEntry, detailsOf, headlineOf, sectionsOf, titleOf } from "./digest.ts";

export type DigestFormat = "text" | "markdown" | "atom";

const CREDIT =
  "Contains public sector information from legislation.gov.uk: Crown copyright and database right, Open Government Licence v3.0.";
const LICENCE = "https://www.nationalarchives.gov.uk/doc/open-government-licence/version/3/";

export function formatDigest(digest: Digest, format: DigestFormat): string {
  if (format === "atom") return atomFeed([digest]);
  return format === "markdown" ? markdown(digest) : text(digest);
}

function text(digest: Digest): string {
  const entryText = (entry: DigestEntry): string =>
    [`  ${nameOf(entry)}`, ...[...detailsOf(entry), entry.link].map((line) => `    ${tidy(line)}`)].join(
      "\n",
    );
  const sections = sectionsOf(digest).map(
    ({ heading, entries }) => `${heading}\n\n${entries.map(entryText).join("\n\n")}`,
  );
  return [
    `${titleOf(digest)}\n${headlineOf(digest)}`,
    ...sections,
    ...(sections.length > 0 ? [digest.model.about] : []),
  ].join("\n\n");
}

function markdown(digest: Digest): string {
  const plain = (words: string): string => tidy(words).replace(/[\\`*_[\]<>&|~#!@$]/g, "\\$&");
  const item = (entry: DigestEntry): string =>
    [`- [${plain(nameOf(entry))}](${entry.link})`, ...detailsOf(entry).map(plain)].join("  \n  ");
  const sections = sectionsOf(digest).map(
    ({ heading, entries }) => `## ${heading}\n\n${entries.map(item).join("\n")}`,
  );
  return `${[`# ${plain(titleOf(digest))}`, headlineOf(digest), ...sections, "---", plain(digest.model.about), `${CREDIT} <${LICENCE}>`].join("\n\n")}\n`;
}

/** Give the newest digest first. An entry's id never changes, so a reader shows it once however often it is written. */
export function atomFeed(digests: readonly Digest[]): string {
  const element = (name: string, words: string): string =>
    `<${name}>${escapeText(tidy(words).replace(/[\ufffe\uffff]/g, ""))}</${name}>`;
  const updated = ({ until }: Digest): string => element("updated", new Date(until).toISOString());
  const entryXml = (digest: Digest, entry: DigestEntry): string => {
    const marks = [
      entry.significant && "worth reading",
      entry.kind !== "new" && entry.kind,
      entry.draft && "draft",
      entry.provisional && "provisional",
    ].filter(Boolean);
    return [
      "  <entry>",
      element("id", `urn:sigleg:${entry.id}:${entry.kind}`),
      element("title", `${marks.length > 0 ? `[${marks.join(", ")}] ` : ""}${nameOf(entry)}`),
      `<link href="${entry.link}"/>`,
      updated(digest),
      element("summary", detailsOf(entry).join(" — ")),
      "</entry>",
    ].join("");
  };
  const [newest] = digests;
  return [
    '<?xml version="1.0" encoding="utf-8"?>',
    '<feed xmlns="http://www.w3.org/2005/Atom">',
    element("id", `urn:sigleg:digest:${encodeURIComponent(newest.profile ?? "all")}`),
    element("title", `New statutory instruments${newest.profile ? ` for ${newest.profile}` : ""}`),
    element("subtitle", newest.model.about),
    element("rights", `${CREDIT} ${LICENCE}`),
    `<author>${element("name", "sigleg")}</author>`,
    updated(newest),
    ...digests.flatMap((digest) => digest.entries.map((entry) => entryXml(digest, entry))),
    "</feed>\n",
  ].join("\n");
}

function nameOf({ title, id }: DigestEntry): string {
  return tidy(title ?? id);
}
