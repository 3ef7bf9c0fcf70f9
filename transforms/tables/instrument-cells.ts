/** The instruments that a cell of a table cites. */
import type { Mention } from "../citations/mention.ts";
import { candidateIds, idInAddress, partsOf } from "../records/identity.ts";

const ONE_NUMBER =
  /^(?:(?:S\.? ?S\.? ?I|W\.? ?S\.? ?I|S\.? ?R|S\.? ?I)\.? ?(?:No\.? ?)?)?\d{4}(?: ?\/ ?|,? No\.? ?)\d{1,5}$/i;
const ENDS_AS_TITLE = /\b(?:Regulations|Regs|Order|Rules|Scheme)\b.{0,24}\d{4}\W*$/i;
const HAS_NUMBER = /(?:\bS\.? ?[IR]\.?s? ?|^)\d{4} ?\/ ?\d/i;
/** As in "SI 2013/378, 379 and 381". A number that something follows, as in ", 12 March", is not one. */
const SAME_YEAR_LIST =
  /\b(\d{4})\/\d+(?:(?: ?[,;&] ?(?:and )?| and )(?!\1\b)\d{1,4}(?=$| ?[,;&)]| and |\.$))+/g;
/** As in "2013 Nos. 378 and 379". */
const NUMBERS_OF_A_YEAR =
  /\b(\d{4}),? Nos?\.? ?\d+(?:(?:, and|,| and| &) (?:No\.? ?)?(?!\1\b)\d{1,4}(?=$| ?[,;&)]| and |\.$))+/g;
/** What else stands between numbers. A line break has become a space. */
const OTHER_JOINS = /(?<=\d{4}\/\d{1,5})(?: (?:[/+]|plus) (?=\d)| (?=\d{4}\/\d))/g;
/** As in "SI 2013/378 379" and "SI 2013/378 or 379". */
const LOOSE_NUMBER = /(?<=(\d{4})\/\d{1,5} (?:or )?)(?!\1\b)\d{1,4}(?=$|[,;)]| \d)/;
const RANGE = /\d{4}\/\d+(?: ?[-–—] ?| to )(?:\d{4}\/)?\d{1,4}\b(?! [A-Z][a-z])/;
const YEAR_AND_NUMBER = /\b(?:19|20)\d\d(?: ?\/|,? No\.?) ?\d{1,4}\b/g;
const ADDRESS = /[^\s;,|()]+\/\d{4}\/[^\s;,|()]+/g;

export function looksLikeInstrument(cell: string): boolean {
  return candidateIds(cell).length > 0 || ENDS_AS_TITLE.test(cell) || HAS_NUMBER.test(cell);
}

/** One id, address or number, with nothing else, which needs no search of titles. */
export function isPlainReference(cell: string): boolean {
  return ONE_NUMBER.test(cell) || (!/[\s;,|]/.test(cell) && idInAddress(cell) !== undefined);
}

/** Ids, addresses and numbers that are yet to be looked up, and what `find` has resolved or failed to. */
export interface CellCitations {
  references: string[];
  mentions: Mention[];
  /** Why the cell cannot be read whole, if so. */
  problem?: string;
}

export function citationsInCell(cell: string, find: (text: string) => readonly Mention[]): CellCitations {
  const references: string[] = [];
  const text = cell
    .replace(ADDRESS, (address) => {
      if (!idInAddress(address)) return address;
      references.push(address);
      return "";
    })
    .replace(NUMBERS_OF_A_YEAR, (list) => list.replace(/,? Nos?\.? ?/, "/").replace(/No\.? ?/g, ""))
    .replace(OTHER_JOINS, ", ")
    .replace(SAME_YEAR_LIST, (list, year) => list.replace(/(?<![\d/])\d+(?![\d/])/g, `${year}/$&`))
    .replace(/^[\s;,|]*(?=\d{4} ?\/)/, "SI ");
  const found = find(text);
  const mentions = found.filter((mention) => !isTitleOfNumber(mention, found, text));
  if (RANGE.test(text)) return { references, mentions, problem: "gives a range. Write out each instrument" };
  const loose = LOOSE_NUMBER.exec(text)?.[0];
  if (loose) return { references, mentions, problem: unreadable(loose, cell) };

  // Of a list, every item must be understood.
  const isCovered = (start: number, end: number): boolean =>
    found.some((mention) => mention.start < end && start < mention.end);
  for (const { 0: item, index } of text.matchAll(/[^;|]+/g)) {
    if (isCovered(index, index + item.length) || !/\d{4}/.test(item)) continue;
    if (!isPlainReference(item.trim()) && candidateIds(item).length === 0)
      return { references, mentions, problem: unreadable(item.trim(), cell) };
    references.push(item.trim());
  }
  const stray = [...text.matchAll(YEAR_AND_NUMBER)].find(
    ({ 0: number, index }) =>
      !isCovered(index, index + number.length) &&
      /(?:[,&/+]|\band|\bor)\s*$/.test(text.slice(0, index)) &&
      !references.some((reference) => reference.includes(number)),
  );
  if (stray) return { references, mentions, problem: unreadable(stray[0], cell) };
  return {
    references,
    mentions,
    problem: references.length + mentions.length > 0 ? undefined : unreadable(cell, cell),
  };
}

/** A title that was not recognised, as in "Credit Regs 2013 (SI 2013/376)", leaves the number to speak. */
function isTitleOfNumber(title: Mention, mentions: readonly Mention[], text: string): boolean {
  if (title.problem !== "not in the store" || !title.form.endsWith("title")) return false;
  const isBeside = (first: Mention, second: Mention): boolean =>
    first.end <= second.start && /^[\s,(:–-]*$/.test(text.slice(first.end, second.start));
  return mentions.some(
    (number) =>
      number.form === "number" &&
      number.id &&
      title.text.includes(String(partsOf(number.id).year)) &&
      (isBeside(title, number) || isBeside(number, title)),
  );
}

function unreadable(part: string, cell: string): string {
  return `${part === cell ? "is" : `has "${part}", which is`} not an id, address, title or citation such as "SI 2013/376"`;
}
