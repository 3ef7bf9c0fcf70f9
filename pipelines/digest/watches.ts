/** Works out which Act or instrument each item of a profile's `watch` means. */
import { documentById } from "../../connectors/store/documents/documents.ts";
import { idsCiting, newestYear, titlesOfYears } from "../../connectors/store/monitoring/digest-lookups.ts";
import type { Store } from "../../connectors/store/store.ts";
import { loadAliases } from "../../connectors/tables/reference.ts";
import { type Alias, aliasFinder } from "../../transforms/citations/aliases.ts";
import { namesAct } from "../../transforms/citations/initials.ts";
import { describe } from "../../transforms/digest/description.ts";
import { isInitials, plainName } from "../../transforms/digest/watch-names.ts";
import type { Watch } from "../../transforms/digest/watches.ts";
import { STATUTORY_NAMES } from "../../transforms/legislation/effects/enactments.ts";
import { candidateIds, partsOf } from "../../transforms/records/identity.ts";
import { LEGISLATION } from "../../transforms/records/records.ts";
import { tidy } from "../../transforms/text/text.ts";
import { UsageError } from "../../transforms/values/errors.ts";
import { actMisspeltAs, isKnownAct } from "./known-acts.ts";

interface Resolved {
  watches: Watch[];
  /** Of items that may be misspelt. */
  warnings: string[];
}

const ACT_ADDRESS = /(?:^|\/)((?:ukpga|ukla|ukcm|asp|asc|anaw|nia|apni|nisi|eur)\/\d{4}\/\d+)(?:$|[/?#])/i;
const CHAPTER = /^(\d{4}),? \(?(?:c|ch|chapter)\.? ?(\d+)\)?$/i;
const ACT_NAME = /\b(?:Act|Measure)(?: \([^()]*\))?(?:,? \d{4})?$/i;
const EU_REGULATION = /Regulation \(E/;
const NAMES_ITS_KIND = /\d|\b(?:Act|Measure|Regulations|Regs|Order|Rules|Scheme)\b/i;
const YEAR = /\b(?:19|20)\d\d\b(?!.*\b(?:19|20)\d\d\b)/;
const MOST_MEANINGS = 5;
const FEWEST_IN_A_LISTING = 500;

export async function resolveWatches(
  store: Store,
  items: readonly string[],
  options: { aliases?: string },
): Promise<Resolved> {
  const isAllNumbers = items.every((item) => idsOf(tidy(item)).length > 0);
  const aliases = isAllNumbers ? [] : await loadAliases(options.aliases);
  const all = await Promise.all(
    rejoined(items.map(tidy), aliases).map((written) => resolve(store, written, aliases)),
  );
  return {
    watches: all.flatMap(({ watches }) => watches),
    warnings: all.flatMap(({ warnings }) => warnings),
  };
}

/** A list splits a title at its commas, unless the title is in quotation marks. */
function rejoined(items: readonly string[], aliases: readonly Alias[]): string[] {
  const isWhole = (item: string): boolean =>
    NAMES_ITS_KIND.test(item) ||
    Object.hasOwn(STATUTORY_NAMES, plainName(item)) ||
    isInitials(plainName(item)) ||
    [...aliasFinder(aliases)(item)].length > 0;
  const whole: string[] = [];
  for (const item of items) {
    const last = whole.at(-1);
    if (last !== undefined && (!isWhole(last) || /\([^)]*$/.test(last)))
      whole[whole.length - 1] = `${last}, ${item}`;
    else whole.push(item);
  }
  return whole;
}

async function resolve(store: Store, written: string, aliases: readonly Alias[]): Promise<Resolved> {
  const byId = (id: string): Watch => ({ written, id, title: titleOf(store, id) });
  const sure = (...watches: Watch[]): Resolved => ({ watches, warnings: [] });
  const ids = idsOf(written);
  if (ids.length > 0) {
    const watch = byId(ids.find((id) => documentById(store, LEGISLATION, id)) ?? ids[0]);
    return watch.title === null && shouldBeHeld(store, ids[0]) ? unknown(watch) : sure(watch);
  }
  const name = plainName(written);
  const byName: Watch = { written, id: null, title: name };
  if (EU_REGULATION.test(name)) return sure(byName);
  const statutory = Object.keys(STATUTORY_NAMES).find((known) => known === name || known === `UK ${name}`);
  if (statutory) return sure({ written, id: STATUTORY_NAMES[statutory], title: statutory });
  const year = Number(YEAR.exec(name)?.[0]);
  if (ACT_NAME.test(name)) return checkedAct(store, byName, name, year);
  const [alias] = [written, name].flatMap((text) =>
    [...aliasFinder(aliases)(text)].filter(({ end }) => end === text.length),
  );
  if (alias) return sure(byId(alias.id));
  if (isInitials(name) && isKnownAct(store, name, year)) return sure(byName);

  // An instrument is sometimes numbered in the year after its title's.
  const titles = year ? titlesOfYears(store, year, year + 1) : titlesOfYears(store, 0, 9999);
  const { citationFinder } = await import("../../transforms/citations/finder.ts");
  const [mention] = citationFinder(titles, aliases)(name);
  const meanings = mention?.id ? [mention.id] : (mention?.candidates ?? []);
  if (isInitials(name)) {
    const isKnown = meanings.length > 0 || titles.some(({ title }) => title && namesAct(name, title));
    return isKnown ? sure(byName, ...meanings.slice(0, MOST_MEANINGS).map(byId)) : unknown(byName);
  }
  if (meanings.length > 0 && meanings.length <= MOST_MEANINGS) return sure(...meanings.map(byId));
  if (!NAMES_ITS_KIND.test(name.replace(/\d/g, "")))
    throw new UsageError(
      `The watch "${written}" names no one Act or instrument. Give a title with its year, or a number such as "SI 2017/692".`,
    );
  // What the store holds changes from day to day, and must never make a watch stop the digest.
  return titles.length > 0 && meanings.length === 0 ? unknown(byName) : sure(byName);
}

/** A misspelt Act is watched as the one that it nearly spells, and also as written, in case that is a new Act. */
function checkedAct(store: Store, watch: Watch, name: string, year: number): Resolved {
  if (isKnownAct(store, name, year)) return { watches: [watch], warnings: [] };
  const meant = actMisspeltAs(store, name, year);
  if (!meant) return unknown(watch);
  return {
    watches: [watch, { ...watch, title: year ? meant : meant.slice(0, -" 2000".length) }],
    warnings: [`The watch "${watch.written}" is taken to mean the ${meant}.`],
  };
}

function unknown(watch: Watch): Resolved {
  const warning = `Nothing in the store names "${watch.written}" yet. If that watch is misspelt, it will never match.`;
  return { watches: [watch], warnings: [warning] };
}

/** An instrument's number is doubted where the store has that year's listing, or the year is still to come. */
function shouldBeHeld(store: Store, id: string): boolean {
  const { type, year } = partsOf(id);
  const newest = newestYear(store);
  if (newest > 0 && year > newest + 1) return true;
  return type === "uksi" && titlesOfYears(store, year, year).length >= FEWEST_IN_A_LISTING;
}

function idsOf(written: string): string[] {
  const [, year, chapter] = CHAPTER.exec(written) ?? [];
  const act = chapter ? `ukpga/${year}/${chapter}` : ACT_ADDRESS.exec(written)?.[1].toLowerCase();
  return act ? [act] : candidateIds(written);
}

/** From the instrument itself, or else from a recent one that cites it by both title and number. */
function titleOf(store: Store, id: string): string | null {
  const held = documentById(store, LEGISLATION, id)?.facts.title;
  if (held) return held;
  const { type, year, number } = partsOf(id);
  const citation = type === "ukpga" ? `${year} (c. ${number})` : `${year}/${number}`;
  const cited = idsCiting(store, id, citation)
    .flatMap((citing) => documentById(store, LEGISLATION, citing) ?? [])
    .map(describe)
    .flatMap(({ affects, madeUnder }) => [...affects, ...madeUnder]);
  return cited.find((enactment) => enactment.id === id && / \d{4}$/.test(enactment.title))?.title ?? null;
}
