import { escapeText } from "entities/escape";
import { tidy } from "../../text/text.ts";
import type { Digest, DigestEntry } from "../digest.ts";
import { CREDIT, foldedLine, isFolded, itemOf, LICENCE, nameOf, plainLine } from "../layout.ts";

/** Give the newest digest first. An entry's id never changes, so a reader shows it once however often it is written. */
export function atomFeed(digests: readonly Digest[]): string {
  const [newest] = digests;
  // An earlier digest may have been written while the clock was ahead.
  const updated = ({ until }: Digest): string =>
    element("updated", new Date(Math.min(Date.parse(until), Date.parse(newest.until))).toISOString());
  const entriesOf = (digest: Digest): string[] => {
    const folded = foldedLine(digest.entries);
    const temporaryOrders =
      folded &&
      [
        element("id", `urn:sigleg:${digest.entries.find(isFolded)?.id}:temporary-orders`),
        element("title", folded),
        element(
          "content",
          digest.entries
            .filter(isFolded)
            .map((entry) => itemOf(entry).title)
            .join("; "),
        ),
      ].join("");
    return [
      ...digest.entries.filter((entry) => !isFolded(entry)).map(entryXml),
      ...(temporaryOrders ? [temporaryOrders] : []),
    ].map((xml) => `  <entry>${xml}${updated(digest)}</entry>`);
  };
  return [
    '<?xml version="1.0" encoding="utf-8"?>',
    '<feed xmlns="http://www.w3.org/2005/Atom">',
    element("id", `urn:sigleg:digest:${encodeURIComponent(newest.profile ?? "all")}`),
    element("title", nameOf(newest.profile)),
    element("subtitle", newest.model.about),
    element("rights", `${CREDIT} ${LICENCE}`),
    `<author>${element("name", "sigleg")}</author>`,
    updated(newest),
    ...digests.flatMap(entriesOf),
    "</feed>\n",
  ].join("\n");
}

function entryXml(entry: DigestEntry): string {
  const { title, link, byline, summary, lines } = itemOf(entry);
  const marks = [
    entry.watched && "watched",
    entry.significant && "worth reading",
    entry.kind !== "new" && entry.kind,
    entry.draft && "draft",
    entry.provisional && "provisional",
  ].filter(Boolean);
  const details = [summary, byline, ...lines.filter(({ label }) => label !== "See also").map(plainLine)];
  return [
    element("id", `urn:sigleg:${entry.id}:${entry.kind}`),
    element("title", `${marks.length > 0 ? `[${marks.join(", ")}] ` : ""}${title}`),
    `<link href="${link}"/>`,
    element("summary", details.filter(Boolean).join(" — ")),
  ].join("");
}

function element(name: string, words: string): string {
  return `<${name}>${escapeText(tidy(words).replace(/[\ufffe\uffff]/g, ""))}</${name}>`;
}
