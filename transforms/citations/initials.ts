/** Names shortened to their initials, such as FSMA for the Financial Services and Markets Act. */
import { JOINERS, wordsIn } from "./words.ts";

/**
 * How many of the words, from `first`, the letters stand for; 0 if they stand for none.
 * A joiner may give a letter, as in POCA, or not, as in FSMA.
 */
export function wordsAbbreviated(letters: string, keys: readonly string[], first = 0): number {
  const endFrom = (letter: number, place: number): number => {
    if (letter === letters.length) return place;
    if (place === keys.length) return 0;
    const end = keys[place][0] === letters[letter] ? endFrom(letter + 1, place + 1) : 0;
    return end || (letter > 0 && JOINERS.has(keys[place]) ? endFrom(letter, place + 1) : 0);
  };
  return Math.max(0, endFrom(0, first) - first);
}

/** Whether a name such as "FSMA 2000", "PACE" or "the Equality Act" can mean the Act of that title. */
export function namesAct(name: string, title: string): boolean {
  const [written, full] = [partsOfAct(name), partsOfAct(title)];
  if (written.year && full.year && written.year !== full.year) return false;
  if (written.keys.join(" ") === full.keys.join(" ")) return true;
  if (written.keys.length !== 1 || !/[A-Z]{2}/.test(name)) return false;
  return [full.keys, [...full.keys, "act"]].some(
    (keys) => wordsAbbreviated(written.keys[0], keys) === keys.length,
  );
}

function partsOfAct(name: string): { keys: string[]; year?: string } {
  const keys = wordsIn(name).map(({ key }) => key);
  const year = /^\d{4}$/.test(keys.at(-1) ?? "") ? keys.pop() : undefined;
  return { keys: keys.slice(keys[0] === "the" ? 1 : 0, keys.at(-1) === "act" ? -1 : undefined), year };
}
