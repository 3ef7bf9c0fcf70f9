/** The day on which a page says that it was published, as against last updated. */
import { type DateOrder, parseDate } from "../values/dates.ts";
import { type Block, isOwn, isProse, mainHeadingIn } from "./blocks.ts";
import type { Scan } from "./html/html-scan.ts";

const UPDATE = /updat|modif|revis|review|edited|amend|expir/i;
const PUBLICATION = /publi(?:sh|cation)|pubdate|posted/i;
const META_OF_PUBLICATION =
  /publi(?:sh|cation)|pub[-_.]?date|issued|release[-_]?date|(?:article|post)[-_.:]?date/i;
const META_OF_DATE = /(?:^|[.:])(?:date|created)$|date[-_.]?created|creation[-_.]?date/i;
const JSON_DATE = /"datePublished"\s*:\s*"([^"]+)"/;
const YEAR = /\d{4}/;
const WRITTEN_DATE =
  /\b(?:\d{1,2}(?:st|nd|rd|th)?[ -][a-z]{3,9}\.?,?[ -]\d{4}|[a-z]{3,9}\.? \d{1,2}(?:st|nd|rd|th)?,? \d{4}|\d{1,2}[./-]\d{1,2}[./-]\d{4}|\d{4}-\d\d-\d\d)(?!\d)/gi;
const BEFORE_PUBLICATION =
  /(?:^|[|•·;,(–—.-] ?|\d |first |originally )(?:published|posted|date published|publication date|written)(?: by [^\d]{1,60}?)?(?: on)?\W*(?:\w+day,? )?$/i;
/** Nothing, a separator, "Date:" or a byline. */
const BEFORE_DATELINE = /(?:^|[|•·/–—-]|^date:?|^by [^\d]{1,60})\s*(?:\w+day,? )?$/i;
const BEFORE_UPDATE = /(?:updated|modified|reviewed|revised)(?: on)?\W*$/i;
const AFTER_DATELINE = /^\W*(?:$|by |at |in |\d)|^\s*[|•·/]/i;
const MAX_DATELINE_CHARACTERS = 160;
/** An unlabelled date is the page's own only within so many blocks of the main heading. */
const NEAR_HEADING = 6;

/** `blocks` are the scan's, placed. Dates that are labelled as that of publication come before those that are not. */
export function publicationDate(scan: Scan, blocks: readonly Block[]): string | undefined {
  const language = scan.tags.find(({ name }) => name === "html")?.attributes.lang ?? "";
  const order = /^en-GB/i.test(language) ? "day-first" : undefined;
  const firstOf = (values: readonly (string | undefined)[]): string | undefined =>
    values.map((value) => parseDate(value?.trim(), order)).find(Boolean);
  const metas = (pattern: RegExp): (string | undefined)[] =>
    scan.tags.flatMap(({ attributes: { property, name, itemprop, content } }) => {
      const key = property ?? name ?? itemprop ?? "";
      return pattern.test(key) && !UPDATE.test(key) ? [content] : [];
    });
  const inMetadata =
    firstOf(metas(META_OF_PUBLICATION)) ??
    firstOf(
      scan.scripts.map(({ type, code }) =>
        type.includes("ld+json") ? JSON_DATE.exec(code)?.[1] : undefined,
      ),
    );
  if (inMetadata) return inMetadata;
  const times = scan.blocks.flatMap(({ times }, at) =>
    times && isOwn(blocks[at]) ? times.map((time) => ({ ...time, at })) : [],
  );
  // WordPress marks a post that was never changed as both published and updated.
  const published = times.filter(({ label }) => PUBLICATION.test(label));
  const unlabelled = times.filter(({ label, at }) => !UPDATE.test(label) && !followsUpdateLabel(blocks, at));
  const written = writtenDates(blocks, order);
  return (
    firstOf(published.map(({ value }) => value)) ??
    written.published ??
    firstOf(metas(META_OF_DATE)) ??
    written.dateline ??
    firstOf(unlabelled.map(({ value }) => value))
  );
}

/** The date in a page's visible text. */
export function writtenDate(blocks: readonly Block[]): string | undefined {
  const { published, dateline } = writtenDates(blocks);
  return published ?? dateline;
}

/** Blogs put it in the address: `/2019/03/14/title`. */
export function dateInAddress(url: string): string | undefined {
  return parseDate(/\/(\d{4}[/-]\d\d[/-]\d\d)[/-]/.exec(url)?.[1]);
}

function writtenDates(
  blocks: readonly Block[],
  order?: DateOrder,
): { published?: string; dateline?: string } {
  const heading = mainHeadingIn(blocks);
  let dateline: string | undefined;
  let distance = 0;
  for (let at = Math.max(0, heading - 2); at < blocks.length; at++) {
    const block = blocks[at];
    if (!isOwn(block) || block.heading === "main") continue;
    // Past a paragraph or two, a date on its own is a row of a timetable.
    if (at > heading) distance += isProse(block) ? NEAR_HEADING / 2 : 1;
    if (
      block.text.length > MAX_DATELINE_CHARACTERS ||
      !YEAR.test(block.text) ||
      followsUpdateLabel(blocks, at)
    )
      continue;
    for (const { 0: words, index } of block.text.matchAll(WRITTEN_DATE)) {
      const date = parseDate(words, order);
      const before = block.text.slice(0, index);
      const label = before === "" ? (blocks[at - 1]?.text.slice(-MAX_DATELINE_CHARACTERS) ?? "") : before;
      if (date && BEFORE_PUBLICATION.test(label)) return { published: date };
      const standsAlone =
        BEFORE_DATELINE.test(before) && AFTER_DATELINE.test(block.text.slice(index + words.length));
      if (distance <= NEAR_HEADING && standsAlone && !BEFORE_UPDATE.test(before)) dateline ??= date;
    }
  }
  return { dateline };
}

/** As in a list of terms: "Last updated", and the date in the next block. */
function followsUpdateLabel(blocks: readonly Block[], at: number): boolean {
  const label = blocks[at - 1];
  return (
    label !== undefined && !isProse(label) && BEFORE_UPDATE.test(label.text.slice(-MAX_DATELINE_CHARACTERS))
  );
}
