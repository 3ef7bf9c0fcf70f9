/** Works out which Act or instrument each item of a profile's `watch` means. */
import { documentById } from "../../connectors/store/documents/documents.ts";
import { idsCiting, titlesOfYears } from "../../connectors/store/monitoring/digest-lookups.ts";
import type { Store } from "../../connectors/store/store.ts";
import { loadAliases } from "../../connectors/tables/reference.ts";
import { type Alias, aliasFinder } from "../../transforms/citations/aliases.ts";
import { describe } from "../../transforms/digest/description.ts";
import type { Watch } from "../../transforms/digest/watches.ts";
import { candidateIds, partsOf } from "../../transforms/records/identity.ts";
import { LEGISLATION } from "../../transforms/records/records.ts";
import { tidy } from "../../transforms/text/text.ts";
import { UsageError } from "../../transforms/values/errors.ts";
import type { JobOptions } from "../runtime/job.ts";

interface WatchOptions extends Pick<JobOptions, "reporter"> {
  aliases?: string;
}

const ACT_ADDRESS = /(?:^|\/)((?:ukpga|ukla|ukcm|asp|asc|anaw|nia|apni|nisi|eur)\/\d{4}\/\d+)(?:$|\/)/i;
const CHAPTER = /^(\d{4}),? \(?(?:c|ch|chapter)\.? ?(\d+)\)?$/i;
const ACT_NAME = /\b(?:Act|Measure)(?: \([^()]*\))?(?:,? \d{4})?$/i;
const INITIALS = /^[A-Z][A-Za-z]*[A-Z](?: \d{4})?$/;
const EU_REGULATION = /Regulation \(E/;
const NAMES_ITS_KIND = /\d|\b(?:Act|Measure|Regulations|Regs|Order|Rules|Scheme)\b/i;
const YEAR = /\b(?:19|20)\d\d\b(?!.*\b(?:19|20)\d\d\b)/;
const MOST_MEANINGS = 5;

export async function resolveWatches(
  store: Store,
  items: readonly string[],
  options: WatchOptions,
): Promise<Watch[]> {
  const isAllNumbers = items.every((item) => idsOf(tidy(item)).length > 0);
  const aliases = isAllNumbers ? [] : await loadAliases(options.aliases);
  const watches: Watch[] = [];
  for (const written of rejoined(items.map(tidy), aliases))
    watches.push(...(await resolve(store, written, aliases, options)));
  return watches;
}

/** A list splits a title at its commas, unless the title is in quotation marks. */
function rejoined(items: readonly string[], aliases: readonly Alias[]): string[] {
  const isWhole = (item: string): boolean =>
    NAMES_ITS_KIND.test(item) || INITIALS.test(item) || [...aliasFinder(aliases)(item)].length > 0;
  const whole: string[] = [];
  for (const item of items) {
    const last = whole.at(-1);
    if (last !== undefined && (!isWhole(last) || /\([^)]*$/.test(last)))
      whole[whole.length - 1] = `${last}, ${item}`;
    else whole.push(item);
  }
  return whole;
}

async function resolve(
  store: Store,
  written: string,
  aliases: readonly Alias[],
  { reporter }: WatchOptions,
): Promise<Watch[]> {
  const byId = (id: string): Watch => ({ written, id, title: titleOf(store, id) });
  const ids = idsOf(written);
  if (ids.length > 0) return [byId(ids.find((id) => documentById(store, LEGISLATION, id)) ?? ids[0])];
  const name = written.replace(/ \(c\.? ?\d+\)$/, "");
  const byName: Watch = { written, id: null, title: name };
  if (ACT_NAME.test(name) || EU_REGULATION.test(name)) return [byName];
  const [alias] = aliasFinder(aliases)(name);
  if (alias && alias.end === name.length) return [byId(alias.id)];

  const year = Number(YEAR.exec(name)?.[0]);
  // An instrument is sometimes numbered in the year after its title's.
  const titles = year ? titlesOfYears(store, year, year + 1) : titlesOfYears(store, 0, 9999);
  const { citationFinder } = await import("../../transforms/citations/finder.ts");
  const [mention] = citationFinder(titles, aliases)(name);
  const meanings = mention?.id ? [mention.id] : (mention?.candidates ?? []);
  // Initials may as well be an Act's.
  if (INITIALS.test(name)) return [byName, ...meanings.slice(0, MOST_MEANINGS).map(byId)];
  if (meanings.length > 0 && meanings.length <= MOST_MEANINGS) return meanings.map(byId);
  if (!year || !NAMES_ITS_KIND.test(name.replace(/\d/g, "")))
    throw new UsageError(
      `The watch "${written}" names no one Act or instrument. Give a title with its year, or a number such as "SI 2017/692".`,
    );
  if (titles.length > 0)
    reporter?.note(
      `The watch "${written}" is no title in the store. Check its spelling: it must match word for word.`,
    );
  return [byName];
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
