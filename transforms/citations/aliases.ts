import { partsOf } from "../records/identity.ts";
import { nameKey } from "../text/text.ts";
import { distinct } from "../values/collections.ts";
import { endsInLandmark, landmarksIn, matchAt } from "./landmarks.ts";

/** A name that an instrument goes by, such as TUPE. Words in capitals must be written so; others match in any case. */
export interface Alias {
  alias: string;
  id: string;
}

interface Aliased {
  start: number;
  end: number;
  id: string;
}

/** `landmarks` saves a search, if the caller has them. */
export type AliasFinder = (text: string, landmarks?: Int32Array) => Aliased[];

/** After an alias: signs that it begins the name of another instrument. */
const GOES_ON = /^(?:\s+\((?:Amendment|Scotland|Wales|Northern Ireland|NI)\b|\s+Amendment\b|\s+Act\b)/;
const YEAR_AFTER = /^(?:\s+(?:Regulations|Regs|Rules|Order))?,?\s+\(?((?:19|20)\d\d)\b/i;

/** Of two rows with the same alias, the later counts. An alias within a longer one is given too. */
export function aliasFinder(aliases: readonly Alias[]): AliasFinder {
  const byKey = new Map(aliases.map((entry) => [nameKey(entry.alias), entry]));
  if (byKey.size === 0) return () => [];
  const names = [...byKey.values()].map(({ alias }) => alias).sort((a, b) => b.length - a.length);
  // It is quicker to look for the last words of aliases, and then behind them. Most end in a landmark.
  const aliasBefore = new RegExp(String.raw`(?!\w)(?<=\b(${names.map(patternOf).join("|")}))`, "y");
  const lastWords = names.flatMap((name) =>
    endsInLandmark(name) ? [] : patternOf(name.slice(name.lastIndexOf(" ") + 1)),
  );
  const lastWord =
    lastWords.length > 0 && new RegExp(String.raw`(?:${distinct(lastWords).join("|")})(?!\w)`, "g");
  return (text, landmarks = landmarksIn(text)) => {
    const found = new Map<number, Aliased>();
    const readBackFrom = (end: number): void => {
      const written = matchAt(aliasBefore, text, end)?.[1];
      const id = written && byKey.get(nameKey(written))?.id;
      if (!id) return;
      const after = text.slice(end, end + 40);
      const year = /\d{4}$/.test(written) ? undefined : YEAR_AFTER.exec(after)?.[1];
      if (!GOES_ON.test(after) && (!year || Number(year) === partsOf(id).year))
        found.set(end, { start: end - written.length, end, id });
    };
    landmarks.forEach(readBackFrom);
    if (lastWord) while (lastWord.test(text)) readBackFrom(lastWord.lastIndex);
    return [...found.values()].sort((a, b) => a.end - b.end);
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
