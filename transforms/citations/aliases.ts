import { partsOf } from "../records/identity.ts";
import { nameKey } from "../text/text.ts";
import { distinct } from "../values/collections.ts";

/** A name that an instrument goes by, such as TUPE. Words in capitals must be written so; others match in any case. */
export interface Alias {
  alias: string;
  id: string;
}

export interface Aliased {
  start: number;
  end: number;
  id: string;
}

/** After an alias: signs that it begins the name of another instrument. */
const GOES_ON = /^(?:\s+\((?:Amendment|Scotland|Wales|Northern Ireland|NI)\b|\s+Amendment\b|\s+Act\b)/;
const YEAR_AFTER = /^(?:\s+(?:Regulations|Regs|Rules|Order))?,?\s+\(?((?:19|20)\d\d)\b/i;

/** Of two rows with the same alias, the later counts. An alias within a longer one is given too. */
export function aliasFinder(aliases: readonly Alias[]): (text: string) => Iterable<Aliased> {
  const byKey = new Map(aliases.map((entry) => [nameKey(entry.alias), entry]));
  if (byKey.size === 0) return () => [];
  const names = [...byKey.values()].map(({ alias }) => alias).sort((a, b) => b.length - a.length);
  // Aliases end in few words, so it is quicker to look for those, and then behind them.
  const endings = distinct(names.map((name) => patternOf(name.slice(name.lastIndexOf(" ") + 1))));
  const anyAlias = new RegExp(
    String.raw`(?:${endings.join("|")})(?!\w)(?<=\b(${names.map(patternOf).join("|")}))`,
    "g",
  );
  return function* (text: string): Generator<Aliased> {
    for (const { 0: ending, 1: written, index } of text.matchAll(anyAlias)) {
      const id = byKey.get(nameKey(written))?.id;
      const end = index + ending.length;
      const after = text.slice(end, end + 40);
      const year = /\d{4}$/.test(written) ? undefined : YEAR_AFTER.exec(after)?.[1];
      if (id && !GOES_ON.test(after) && (!year || Number(year) === partsOf(id).year))
        yield { start: end - written.length, end, id };
    }
  };
}

function patternOf(alias: string): string {
  const inAnyCase = (word: string): string =>
    word.replace(/[a-z]/gi, (letter) => `[${letter.toUpperCase()}${letter.toLowerCase()}]`);
  return alias
    .replace(/[.*+?^${}()|[\]\\]/g, "\\$&")
    .split(" ")
    .map((word) => (/[A-Z].*[A-Z]/.test(word) ? word : inAnyCase(word)))
    .join(String.raw`\s+`);
}
